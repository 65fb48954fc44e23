const PATHS = {
  previousCallback: 'M12 6l-6 6 6 6M19 6l-6 6 6 6',
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  nextCallback: 'M5 6l6 6-6 6M12 6l6 6-6 6',
  restart: 'M6 6v12M18 6l-7 6 7 6',
  play: 'M8 5.5v13l11-6.5z',
  pause: 'M9 6v12M15 6v12',
  error: 'M12 4l9 16H3zM12 10v4M12 17h.01',
  theme: 'M12 4a8 8 0 1 0 8 8a6 6 0 0 1-8-8z',
  keys: 'M3 7h18v11H3zM7 11h.01M12 11h.01M17 11h.01M8 15h8',
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  class?: string;
  popovertarget?: string;
  onClick?(): void;
}

export function IconButton({ icon, label, class: className = '', ...rest }: Props) {
  return (
    <button type="button" class={`icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
