// A state in the form that the browser keeps through a reload. Its parts are links, so it opens in
// a later release too.

import { formatLink, parseLink } from "./link.ts";
import {
  type Drafts,
  firstState,
  levelLink,
  type Place,
  problemLink,
  puzzleLink,
  type State,
  withLink,
} from "./state.ts";

export interface Saved extends Place, Drafts {
  links: string[];
}

const forms = new WeakMap<State, Saved>();

export function saved(state: State): Saved {
  let form = forms.get(state);
  if (!form) {
    const { view, problem, isFollowing, lesson, pasted, reading } = state;
    // A level's link brings a puzzle too, so the real one comes after it.
    const links = [
      levelLink(state),
      puzzleLink({ ...state, isFollowing: true }),
      ...Object.keys(state.texts).map((name) => problemLink(state, name)),
    ].map(formatLink);
    form = { view, problem, isFollowing, lesson, pasted, reading, links };
    forms.set(state, form);
  }
  return form;
}

export function restored(form: Saved): State {
  const { links, ...rest } = form;
  return { ...links.map(parseLink).reduce(withLink, firstState()), ...rest };
}

export function lengthOf({ links, pasted }: Saved): number {
  return links.reduce((sum, link) => sum + link.length, pasted.length);
}
