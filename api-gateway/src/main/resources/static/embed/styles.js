// A constructed sheet needs no exception in the host's Content-Security-Policy, as a <style> element would.
export const styles = new CSSStyleSheet();

styles.replaceSync(`
  :host { display: inline-flex; flex-wrap: wrap; align-items: center; gap: 6px 12px; }
  :host([hidden]), [hidden] { display: none; }
  button { border: 0; font: inherit; cursor: pointer; }
  [part~="button"] {
    min-height: 36px;
    padding: 0 14px;
    border-radius: 8px;
    background: var(--sluice-accent, #0d7a72);
    color: var(--sluice-on-accent, #fff);
    font-weight: 500;
  }
  [part~="button"]:is(:disabled, [aria-disabled="true"]) { opacity: 0.55; cursor: default; }
  [part~="progress"] { width: 110px; accent-color: var(--sluice-accent, #0d7a72); }
  [part~="message"] { font-size: 0.93em; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
  [part~="message"]:empty { position: absolute; }
  [part~="error"] { color: var(--sluice-error, light-dark(#b92d27, #f48b85)); }
  [part~="cancel"] { padding: 0; background: none; color: inherit; font-size: 0.93em; text-decoration: underline; }
`);
