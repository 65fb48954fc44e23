import type { Command } from './help.ts';

const roff = (text: string) => `\\&${text.replaceAll('\\', '\\e').replaceAll('-', '\\-').replaceAll("'", '\\(aq')}`;
const item = (term: string, text: string) => `.TP\n${term}\n${roff(text)}`;
const bold = (text: string) => `\\fB${roff(text)}\\fR`;

/** Each option once, with the commands that take it. */
function optionItems(commands: Command[]): string[] {
  const uses = commands.flatMap(({ name, options }) => options.map((option) => ({ name, ...option })));
  return [...Map.groupBy(uses, ({ flags, description }) => `${flags} ${description}`).values()].map((same) => {
    const [{ flags, value, description }] = same;
    const term = flags.map(bold).join(', ') + (value ? ` \\fI${roff(value)}\\fR` : '');
    const takenBy = same.length < commands.length ? ` [${same.map(({ name }) => name).join(', ')}]` : '';
    return item(term, description + takenBy);
  });
}

export function manPage(commands: Command[], version: string): string {
  return `.TH PHASELOOP 1 "" "phaseloop ${version}" "User Commands"
.SH NAME
phaseloop \\- every order that JavaScript can run in, and why
.SH SYNOPSIS
.B phaseloop
[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR] \\fIFILE\\fR [\\fB\\-\\-\\fR \\fIARGS\\fR]
.SH DESCRIPTION
phaseloop runs a script on the event loop of a chosen Node version or browser.
It finds every order that the callbacks can run in, explains each, and replays any.
Without a command it runs \\fIFILE\\fR as Node would.
\\fIFILE\\fR may be \\fB\\-\\fR for standard input.
.SH COMMANDS
${commands.map(({ name, description }) => item(bold(name), description)).join('\n')}
.SH OPTIONS
${optionItems(commands).join('\n')}
.SH EXIT STATUS
\\fBrun\\fR passes on the script's exit code.
Otherwise:
${item('0', 'There is an answer.')}
${item('1', 'With --check, the outcomes differ or one fails. From verify, an order was observed but not predicted.')}
${item('2', 'Wrong usage, or a file that cannot be read.')}
${item('3', 'With --check, nothing was found but a bound stopped the search.')}
.SH EXAMPLES
${item(bold('phaseloop compare puzzle.js'), 'Node 10, Node 24 and a browser side by side.')}
${item(bold('phaseloop races --check job.js'), 'Fail if the output depends on timing.')}
${item(bold('phaseloop explain --html out.html puzzle.js'), 'A page that steps through the run.')}
.SH SEE ALSO
.BR node (1)
`;
}
