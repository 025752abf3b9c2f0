// `cargo xtask dist` writes the module that this describes.

export const PATCHES: [offset: number, bytes: number[]][];
