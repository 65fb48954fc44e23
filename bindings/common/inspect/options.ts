import { rules } from 'native:host';

export const defaultOptions = {
  showHidden: false,
  depth: 2 as number | null,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100 as number | null,
  maxStringLength: 10000 as number | null,
  breakLength: rules.legacyInspect ? 60 : 80,
  compact: (rules.legacyInspect ? true : 3) as boolean | number,
  sorted: false as boolean | ((a: string, b: string) => number),
  getters: false as boolean | 'get' | 'set',
  numericSeparator: false,
};

export type Stylize = (text: string, style: string) => string;
export type InspectOptions = Partial<typeof defaultOptions> & { stylize?: Stylize };

/** The state of one call of `inspect`. */
export interface Walk {
  options: typeof defaultOptions & { stylize: Stylize };
  /** The objects being printed, outermost first. */
  ancestors: object[];
  /** The objects that contain themselves; each is labelled with its place here. */
  cycles: object[];
  indent: number;
  /** The level of the object opened last, which tells how deeply nested the contents of an enclosing one are. */
  lastLevel: number;
  /** Prints a value that sits inside the current object. */
  nested(value: unknown, indent?: number): string;
}

/** How an object prints, apart from its named properties: `label open items close`. */
export interface Outline {
  /** What stands before the braces, and alone if they would be empty. */
  label?: string;
  open: string;
  close: string;
  items?: () => string[];
  /** For an array-like, whose items may be set in columns. */
  list?: ArrayLike<unknown>;
}
