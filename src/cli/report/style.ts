export const STYLE = `
:root { color-scheme: light dark; --page: #fbfaf7; --card: #fff; --ink: #1d2025; --soft: #5b616b; --line: #dcdad3; --accent: #0b6259; --warn: #8a4b00 }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171b; --card: #1c2026; --ink: #e8e9eb; --soft: #a2a9b3; --line: #343a43; --accent: #6fd3c5; --warn: #f0b866 }
}
* { box-sizing: border-box }
body { margin: 0 auto; padding: 2rem 1.25rem; max-width: 72rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.6rem }
h2 { margin: 0; font-size: 1.15rem }
h3 { margin: 1rem 0 .4rem; color: var(--soft); font-size: .75rem; letter-spacing: .06em; text-transform: uppercase }
p, time, small, del, .id { color: var(--soft) }
p { margin: .2rem 0 }
section { margin-top: 1.25rem; padding: 1.1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 2.5rem }
ul, ol { margin: 0; padding: 0; list-style: none }
ul li { padding: .4rem 0; border-top: 1px solid var(--line) }
ol li { position: relative; margin-left: .25rem; padding: 0 0 .6rem 1rem; border-left: 2px solid var(--line) }
ol li::before { content: ""; position: absolute; left: -5px; top: .5rem; width: 8px; height: 8px; border-radius: 50%; background: var(--accent) }
small, .words { display: block }
time, small, .id, .kind, .remark { font-size: .82rem }
.id { font-family: ui-monospace, monospace; font-weight: normal }
.kind { color: var(--accent); font-weight: 600 }
.remark, .problem { color: var(--warn) }
.amendment { padding-left: 1.25rem }
code { display: inline-block; padding: .05rem .3rem; border: 1px solid var(--line); border-radius: 4px; color: var(--ink); font: .8rem/1.5 ui-monospace, monospace; letter-spacing: 0; text-transform: none; user-select: all }
summary { padding: .3rem 0; color: var(--accent); font-size: .82rem; cursor: pointer }
progress { width: 7rem; accent-color: var(--accent); vertical-align: middle }
#needs { border-color: var(--warn) }
`;
