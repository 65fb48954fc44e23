// `performance`. Its timeline of marks and measures loads on first use.
import { now, timeOrigin } from 'native:host';
import { tagClasses } from './properties.ts';

type Timeline = typeof import('./performance_timeline.ts');
const timeline = () => require('./performance_timeline.ts') as Timeline;

export class Performance {
  get timeOrigin(): number {
    return timeOrigin;
  }

  now(): number {
    return now();
  }

  mark(...args: Parameters<Timeline['mark']>) {
    return timeline().mark(...args);
  }

  measure(...args: Parameters<Timeline['measure']>) {
    return timeline().measure(...args);
  }

  getEntries() {
    return timeline().recorded.getEntries();
  }

  getEntriesByName(name: string, type?: string) {
    return timeline().recorded.getEntriesByName(name, type);
  }

  getEntriesByType(type: string) {
    return timeline().recorded.getEntriesByType(type);
  }

  clearMarks(name?: string): void {
    timeline().clear('mark', name);
  }

  clearMeasures(name?: string): void {
    timeline().clear('measure', name);
  }

  toJSON(): object {
    return { timeOrigin };
  }
}

tagClasses(Performance);

export const performance = new Performance();
