// The playground's menus.

import { visible } from '../model/text.ts';
import type { Workspace } from '../model/workspace.ts';
import type { InputType, PlayDocument, Setup } from '../page_format.ts';

interface MenuProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange(value: string): void;
}

function Menu({ label, value, options, onChange }: MenuProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([name, text]) => (
          <option key={name} value={name}>
            {visible(text)}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  menu: PlayDocument['hosts'];
  workspace: Workspace;
  onOpen(key: string): void;
  onRevise(change: Partial<Setup>): void;
}

export function Settings({ menu, workspace: { entries, entry, setup }, onOpen, onRevise }: Props) {
  const [first, ...others] = setup.hosts;
  // A link may name a host that the menu lacks.
  const extra = setup.hosts.filter((host) => !menu.some(({ name }) => name === host));
  const hosts = [...menu, ...extra.map((name) => ({ name, label: name }))];
  const toggle = (name: string) =>
    onRevise({ hosts: others.includes(name) ? setup.hosts.filter((host) => host !== name) : [...setup.hosts, name] });
  return (
    <>
      <Menu
        label="Script"
        value={entry.key}
        options={entries.map(({ key, title }) => [key, title])}
        onChange={onOpen}
      />
      <Menu
        label="Host"
        value={first}
        options={hosts.map(({ name, label }) => [name, label])}
        onChange={(host) => onRevise({ hosts: [host, ...others.filter((other) => other !== host)] })}
      />
      <button type="button" class="button" popovertarget="other-hosts">
        Compare{others.length > 0 && ` (${setup.hosts.length})`}
      </button>
      <div id="other-hosts" class="popover other-hosts" popover="auto">
        <p>Run it side by side on:</p>
        {hosts.map(({ name, label }) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={setup.hosts.includes(name)}
              disabled={name === first}
              onChange={() => toggle(name)}
            />
            {visible(label)}
          </label>
        ))}
      </div>
      <Menu
        label="Type"
        value={setup.inputType ?? ''}
        options={[
          ['', 'Automatic'],
          ['commonjs', 'CommonJS'],
          ['module', 'ES module'],
        ]}
        onChange={(type) => onRevise({ inputType: (type || undefined) as InputType | undefined })}
      />
    </>
  );
}
