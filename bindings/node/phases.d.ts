declare module 'native:phases' {
  export interface PhaseInfo {
    phase: string;
    turn: number;
  }
  export function phase(): PhaseInfo;
  /** Sets the one function that sees each phase begin. */
  export function observe(observer: (info: PhaseInfo) => void): void;
}
