export function audit(_event: string): void {
  throw new Error('there is no audit service in a test');
}
