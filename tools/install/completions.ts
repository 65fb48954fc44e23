import type { Command, Option } from './help.ts';

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

export function bashCompletion(commands: Command[]): string {
  const withChoices = commands.flatMap(({ options }) => options).filter(({ choices }) => choices.length > 0);
  const values = new Set(
    withChoices.map(({ flags, choices }) => `${flags.join('|')}) words='${choices.join(' ')}' ;;`),
  );
  const flags = commands.map(({ name, options }) => `${name}) words='${options.flatMap((o) => o.flags).join(' ')}' ;;`);
  return `_phaseloop() {
  local current=\${COMP_WORDS[COMP_CWORD]} words=
  case \${COMP_WORDS[COMP_CWORD - 1]} in
    ${[...values].join('\n    ')}
  esac
  if [[ $current == -* ]]; then
    case \${COMP_WORDS[1]} in
      ${flags.filter((line) => !line.startsWith('run)')).join('\n      ')}
      ${flags.find((line) => line.startsWith('run)'))?.replace('run)', '*)')}
    esac
  elif ((COMP_CWORD == 1)); then
    words='${commands.map(({ name }) => name).join(' ')}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _phaseloop phaseloop
`;
}

function zshOption({ flags, value, choices, description }: Option): string[] {
  const values = choices.length > 0 ? `(${choices.join(' ')})` : '_files';
  const explained = description.replace(/[[\]:\\]/g, '\\$&');
  return flags.map((flag) => quoted(`*${flag}[${explained}]${value ? `:${value}:${values}` : ''}`));
}

export function zshCompletion(commands: Command[]): string {
  const cases = commands.map(({ name, options }) => {
    const specs = [...options.flatMap(zshOption), "'*:file:_files'"];
    return `  ${name}) _arguments ${specs.join(' \\\n    ')} ;;`;
  });
  return `#compdef phaseloop
if ((CURRENT == 2)); then
  local -a subcommands=(
    ${commands.map(({ name, description }) => quoted(`${name}:${description}`)).join('\n    ')}
  )
  _describe command subcommands
  _files
  return
fi
shift words
((CURRENT--))
case $words[1] in
${cases.join('\n')}
  *) _files ;;
esac
`;
}

function fishOption({ flags, value, choices, description }: Option): string {
  const names = flags.map((flag) => flag.replace(/^--/, '-l ').replace(/^-(\w)$/, '-s $1'));
  const takes = choices.length > 0 ? [`-xa '${choices.join(' ')}'`] : value ? ['-r'] : [];
  return [...names, ...takes, '-d', quoted(description)].join(' ');
}

export function fishCompletion(commands: Command[]): string {
  const lines = commands.flatMap(({ name, description, options }) => [
    `-n __fish_use_subcommand -a ${name} -d ${quoted(description)}`,
    ...options.map((option) => `-n '__fish_seen_subcommand_from ${name}' ${fishOption(option)}`),
  ]);
  return lines.map((line) => `complete -c phaseloop ${line}\n`).join('');
}
