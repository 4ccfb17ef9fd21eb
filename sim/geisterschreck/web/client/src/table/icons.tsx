const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-11",
  back: "M14 5l-7 7 7 7",
  onward: "M10 5l7 7-7 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  up: "M12 20V5M6 11l6-6 6 6",
  left: "M5 4v5h5M5.5 9A7.5 7.5 0 1 1 5 14",
  right: "M19 4v5h-5M18.5 9a7.5 7.5 0 1 0 .5 5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  keyhole: "M9.5 12.5a5 5 0 1 1 5 0L16.5 21h-9z",
  seen: "M2 12q10-13 20 0-10 13-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  hidden: "M3 10q9 10 18 0M6 13l-2 3M12 15v4M18 13l2 3",
  hall: "M4 4h16v16H4zM4 12h16M12 4v16",
  slanted: "M7 7h10l5 11H2zM12 7v11M5 12h14",
  turn: "M19 4v5h-5M18.5 9a7.5 7.5 0 1 0 .5 5",
  lay: "M3 20h18M5 14h14v6H5zM7 10q1-6 9-5M14 2l3 3-3 3",
  put: "M4 14h16v7H4zM8 7h8v7H8z",
  knock: "M3 21h18M8 21l9-11-5-4-8 10zM17 4q4 2 4 8",
  nudge: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  leave: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
  merge: "M5 20q0-7 7-9 7 2 7 9M12 11V3M8 7l4-4 4 4",
  lean: "M3 21h18M15 21V9h5v12M5 20l9-15",
  on: "M4 14h16v7H4zM9 7h6v7H9z",
  inside: "M4 6v15h16V6M9 13h6v8H9z",
  under: "M3 7h18M5 7v14M19 7v14M9 14h6v7H9z",
  numbers: "M4 9h16M4 15h16M10 4L8 20M16 4l-2 16",
  dispute: "M12 4v16M7 20h10M4 7h16M5 7l-3 7h6zM19 7l-3 7h6z",
  map: "M12 21q-7-7-7-11a7 7 0 0 1 14 0q0 4-7 11zM12 8v3",
  move: "M9 18h6M10 21h4M9 15q-3-3-3-6a6 6 0 0 1 12 0q0 3-3 6z",
  fort: "M4 21V5h4v4h2V5h4v4h2V5h4v16zM10 21v-6h4v6",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM10 10v1M14 10v1",
  moon: "M20 15A9 9 0 1 1 9 4q-1 12 11 11z",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  open: "M3 19V5h6l2 3h10v11z",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  photo: "M3 7h4l2-3h6l2 3h4v13H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  help: "M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20v.1",
  phone: "M7 2h10v20H7zM11 18h2",
  stop: "M6 6h12v12H6z",
  film: "M3 5h18v14H3zM10 9l5 3-5 3z",
  scissors: "M8 16L19 4M16 16L5 4M6 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6M18 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  review: "M3 20h18M4 15l5-6 4 4 7-9",
  magnet: "M5 4v8a7 7 0 0 0 14 0V4h-4v8a3 3 0 0 1-6 0V4zM5 8h4M15 8h4",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, turned = 0 }: { name: IconName; turned?: number }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" style={{ rotate: `${turned}deg` }}>
      <path d={PATHS[name]} />
    </svg>
  );
}
