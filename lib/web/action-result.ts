export interface ActionResult<Data = never> {
  error?: string;
  message?: string;
  /** Shown once, to be copied: a token or a one-time link. */
  secret?: string;
  data?: Data;
  /** Nothing that the page shows has changed, so it need not be rendered again. */
  keepPage?: boolean;
}

export type Action<Data = never> = (previous: unknown, form: FormData) => Promise<ActionResult<Data>>;
