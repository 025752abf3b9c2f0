// `cargo xtask dist` writes the module that these describe.

export const ENGINE: string;
export const WRITER: Record<string, string>;
