// Runs tests as Vitest 5 does. An error that nothing catches fails the file, but no test.
import { setTimeout } from 'native:timers';
import { declineRetry } from '../refusals.ts';
import { reportEnd, reportLoadError, reportStrayError, Verdict } from '../reporter.ts';
import { afterLoading, nextTurn, Slots } from '../scheduling.ts';
import { Attempt, runSetUp, runStep } from './attempt.ts';
import { config, isSelected, newSuite, type Step, type Suite, type Test, testsIn } from './tree.ts';

/** Before the first test and after the last, Vitest's worker waits for its main process. */
const exchangeMessages = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 1)).then(nextTurn);

export class Runner {
  readonly root = newSuite('');
  #declaring = this.root;
  #state: 'unused' | 'loading' | 'running' = 'unused';
  #testSlots = new Slots(0);

  /** The suite that a declaration belongs to. */
  openSuite(): Suite {
    if (this.#state === 'running') throw new Error('Suites, tests and hooks cannot be declared once tests have begun');
    if (this.#state === 'unused') {
      this.#state = 'loading';
      const report = (error: unknown) => (this.#state === 'loading' ? reportLoadError : reportStrayError)(error);
      process.on('uncaughtException', report);
      process.on('unhandledRejection', reportStrayError);
      void afterLoading(() => this.#collect(this.root).then(() => this.#runAll(), reportLoadError));
    }
    return this.#declaring;
  }

  async #collect(suite: Suite): Promise<void> {
    this.#declaring = suite;
    await suite.declare?.();
    for (const task of suite.tasks) if (task.type === 'suite') await this.#collect(task);
  }

  async #runAll(): Promise<void> {
    const { exit } = process;
    process.exit = (code) => {
      throw new Error(`process.exit was called with ${code}`);
    };
    this.#state = 'running';
    this.#testSlots = new Slots(config.maxConcurrency);
    await exchangeMessages();
    await this.#runSuite(this.root);
    await exchangeMessages();
    process.exit = exit;
    reportEnd({ endsProcess: true });
  }

  async #runSuite(suite: Suite): Promise<void> {
    const tests = testsIn(suite);
    const report = (label: string, error: unknown) => new Verdict([...suite.titles, label]).fail(error);
    if (suite.tasks.length === 0 && !suite.skip && !suite.todo) report('(empty)', new Error('The suite has no tests'));
    if (!tests.some(isSelected)) {
      for (const test of tests) test.verdict.skip();
      return;
    }

    const cleanUps: Step[] = [];
    try {
      for (const hook of suite.hooks.beforeAll) await runSetUp(hook, {}, cleanUps);
      await this.#runTasks(suite.tasks);
    } catch (error) {
      report('(before all)', error);
      for (const test of tests) test.verdict.abandon(error);
    }
    try {
      for (const hook of [...suite.hooks.afterAll.toReversed(), ...cleanUps]) await runStep(hook, {});
    } catch (error) {
      report('(after all)', error);
    }
  }

  /** Concurrent neighbours run side by side, whether tests or suites. */
  async #runTasks(tasks: (Suite | Test)[]): Promise<void> {
    const slots = new Slots(config.maxConcurrency);
    const run = (task: Suite | Test) =>
      task.type === 'suite' ? this.#runSuite(task) : this.#testSlots.use(() => this.#runTest(task));
    for (let next = 0; next < tasks.length; ) {
      const together = [tasks[next++]];
      while (together[0].concurrent && tasks[next]?.concurrent) together.push(tasks[next++]);
      await Promise.all(together.map((task) => slots.use(() => run(task))));
    }
  }

  async #runTest(test: Test): Promise<void> {
    const { verdict, retry, repeats = 0 } = test;
    if (!isSelected(test)) return verdict.skip();
    verdict.begin();
    const failures: unknown[] = [];
    for (let round = 0; round <= repeats; round++) {
      const errors = await new Attempt(test).run();
      if (!errors) return verdict.skip();
      if (!test.fails) failures.push(...errors);
      else if (errors.length === 0) failures.push(new Error('It passed, but is marked as failing'));
    }
    if (failures.length === 0) return verdict.pass();
    if (typeof retry === 'object' ? retry.count : retry) declineRetry();
    verdict.fail(failures[0]);
  }
}
