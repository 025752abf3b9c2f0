/** What the site's builder tells the service worker. */
declare const DEPLOY: {
  /** Stands in this deploy's page and in no other. */
  stamp: string;
  /** The SHA-256 of each of the page's files, by path. */
  code: Record<string, string>;
  modelFiles: string[];
};
