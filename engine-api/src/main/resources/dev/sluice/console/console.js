// Asks the engine for its state twice a second, and shows it.

import { stageGraph } from './graph.js';
import { badge, bar, bytes, count, element, isDone, killButton, show, table, time } from './view.js';

const REFRESH_MILLIS = 500;

const byId = id => document.getElementById(id);
const chosenJob = () => new URLSearchParams(location.hash.slice(1)).get('job');
const empty = text => element('p', { class: 'empty muted' }, text);

let timer;
let firstJob = '';

function ask(path, options = {}) {
  const credential = `token=${encodeURIComponent(sessionStorage.getItem('token') ?? '')}`;
  return fetch(`api/${path}`, { ...options, headers: { 'X-Trino-Extra-Credential': credential } });
}

async function refresh() {
  try {
    const response = await ask(`state?job=${encodeURIComponent(chosenJob() ?? firstJob)}`);
    const refused = response.status === 401;
    byId('sign-in').hidden = !refused;
    document.querySelector('main').hidden = refused;
    byId('notice').textContent = refused && sessionStorage.getItem('token') ? 'That token is wrong.' : '';
    if (refused) {
      byId('token').focus();
      return;
    }
    render(await response.json());
  } catch (failure) {
    byId('notice').textContent = `The engine does not answer (${failure.message}). Trying again.`;
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MILLIS);
}

function render(state) {
  firstJob = state.jobs[0]?.id ?? '';
  byId('version').textContent = state.version;
  show(byId('counts'), ['RUNNING', 'QUEUED', 'FINISHED', 'CANCELLED', 'FAILED'].map(name =>
    element('div', {}, element('b', {}, count(state.counts[name])), element('span', { class: 'muted' }, name.toLowerCase()))));
  show(byId('jobs'), state.jobs.length ? groups(state) : empty('No job has run yet.'));
  show(byId('job'), state.chosen ? details(state.chosen, state.canKill) : empty('Choose a job to see its stages.'));
  show(byId('workers'), workers(state.nodes));
  show(byId('caches'), state.caches.length ? caches(state.caches) : empty('Nothing is cached.'));
}

function groups({ jobs, chosen, canKill }) {
  return [...Map.groupBy(jobs, job => job.group)].map(([group, members]) =>
    element('div', { class: 'group' },
      element('div', { class: 'line heading' },
        element('b', { class: 'clip' }, group ?? 'No group'),
        element('span', { class: 'muted' }, String(members.length)),
        canKill && group !== null && members.some(job => !isDone(job.state)) && killButton('group', group, 'Kill group')),
      members.map(job => summary(job, job.id === chosen?.id))));
}

function summary(job, isChosen) {
  return element('a', { class: isChosen ? 'job chosen' : 'job', href: `#job=${job.id}` },
    element('div', { class: 'line' },
      element('span', { class: 'clip description' }, job.description ?? job.id),
      badge(job.state),
      element('span', { class: 'muted last' }, time(job.elapsedNanos))),
    element('code', { class: 'clip muted' }, job.sql),
    !isDone(job.state) && bar(job.progress));
}

function details(job, canKill) {
  const facts = [
    `started ${new Date(job.created).toLocaleTimeString()}`,
    time(job.elapsedNanos),
    !isDone(job.state) && `${Math.floor(job.progress * 100)}% read`,
    job.attempts > 1 && `${job.attempts} attempts`,
  ];
  return [
    element('div', { class: 'line' },
      element('h2', { class: 'clip' }, job.description ?? `Job ${job.id}`),
      badge(job.state),
      element('span', { class: 'muted clip' }, [job.id, ...facts].filter(Boolean).join(' · ')),
      canKill && !isDone(job.state) && killButton('job', job.id, 'Kill job')),
    element('pre', {}, job.sql),
    job.error && element('p', { class: 'error' }, job.error),
    job.stages.length > 0 && element('div', { class: 'scroll' }, stageGraph(job.stages, canKill)),
  ];
}

function workers(nodes) {
  const meter = (share, text) => element('div', { class: 'meter' }, text, bar(share));
  const levels = waiting => element('div', { class: 'levels' }, waiting.map((drivers, level) =>
    element('span', { class: drivers ? 'waiting' : '', title: `Drivers waiting at level ${level}` }, String(drivers))));
  return table(['Worker', 'Busy', 'Queue levels', 'Memory'], nodes.map(({ name, state, load }) => [
    element('span', {}, name.replace(/^https?:\/\//, ''), state !== 'active' && badge(state)),
    meter(load.busyThreads / load.threads, `${load.busyThreads} of ${load.threads}`),
    levels(load.waitingByLevel),
    meter(load.reservedBytes / load.memoryLimit, bytes(load.reservedBytes)),
  ]));
}

function caches(rows) {
  const figure = (value, format) => value === null ? '' : format(value);
  return table(['Cache', 'Place', 'Size', 'Bytes', 'Hits', 'Misses'], rows.map(row => [
    element('span', { class: 'clip', title: [row.name, row.level].filter(Boolean).join(', ') }, row.name ?? row.cache),
    row.place,
    figure(row.size, count),
    figure(row.bytes, bytes),
    figure(row.hits, count),
    figure(row.misses, count),
  ]));
}

document.addEventListener('click', async event => {
  const { kill, id } = event.target.dataset;
  if (kill) {
    await ask(`kill/${kill}`, { method: 'POST', body: id });
    refresh();
  }
});

byId('sign-in').addEventListener('submit', event => {
  event.preventDefault();
  sessionStorage.setItem('token', byId('token').value.trim());
  refresh();
});

window.addEventListener('hashchange', refresh);
refresh();
