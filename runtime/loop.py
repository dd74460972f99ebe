"""The single writer of a world: queue, rules, one commit a batch, then new views."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

from runtime.clock import Clock
from runtime.hub import Hub
from runtime.service import CAUSES, Batch, Service, Store, StoreFailed

log = logging.getLogger(__name__)
T = TypeVar("T")

HEALTH_TOPIC = "health"
MAX_BATCH = 1_000
MAX_OFFERED = 5_000
MAX_OFFERED_BATCH = 50  # Few, since whatever arrives meanwhile waits for them.
RETRY_SECONDS = 1.0
MAX_SLEEP_SECONDS = 1.0  # So that a jump of the clock, or waking from sleep, is noticed.
STUCK_AFTER_SECONDS = 30  # Far longer than a full batch, or a wait for a locked database.
BROKEN_TIMER_REST = 5_000
_LOST = "%d held gifts and other events were NOT saved. %s Then start again at once: TikTok repeats only the latest."


@dataclass(slots=True)
class _Job:
    run: Callable[[Batch], Any]
    at: int  # When it arrived, so that a gift held back by a full disk still counts in the round it was sent in.
    reply: Future[Any] | None = None


class Loop:
    """Runs jobs one at a time, in order of arrival.

    A job may be run again after a rollback, so all its effects beyond the store go through `Batch.after_commit`.
    It may raise `refusal`, but only before it has changed anything. Any other exception costs that job alone.
    Until `start` is called there is no thread, and `call` does the work itself.
    Code that the loop runs may `post` to it, but raises RuntimeError if it tries to wait for it, as `call` does.
    """

    def __init__(self, store: Store, clock: Clock, hub: Hub, refusal: type[Exception]) -> None:
        self.clock = clock
        self.trouble: str | None = None  # Why the last commit failed, until one succeeds.
        self.keep_held: Callable[[], bool] = lambda: False  # At the end: whether what is `held` is safe elsewhere.
        self._store, self._hub, self._refusal = store, hub, refusal
        self._services: list[Service] = []
        self._timed: list[Service] = []  # Those that have timers, which are asked before every job.
        self._resting: dict[Service, int] = {}
        self._queue: deque[_Job] = deque()
        self._in_hand: tuple[_Job, ...] = ()  # Taken from the queue for the batch under way.
        self._offered: deque[Callable[[Batch], object]] = deque(maxlen=MAX_OFFERED)
        self._arrived = threading.Condition()
        self._working = threading.Lock()
        self._worker: int | None = None  # The thread that holds `_working`.
        self._stuck_at: float | None = None  # On the monotonic clock, since the world's clock can jump.
        self._thread: threading.Thread | None = None
        self._stopping = False
        self._must_reload = False
        self._commands_waiting = 0

    @property
    def running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def healthy(self) -> bool:
        """Running, and no batch has been under way for longer than STUCK_AFTER_SECONDS."""
        stuck_at = self._stuck_at
        return self.running and (stuck_at is None or monotonic() <= stuck_at)

    def add(self, service: Service) -> None:
        with self._at_work():
            with self._store.reading() as db:
                service.load(db)
            self._services.append(service)
            if type(service).due is not Service.due:
                self._timed.append(service)
            self._hub.publish(service.publish(self.clock.now()))

    def start(self) -> None:
        self._thread = threading.Thread(target=self._serve, name="loop", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Store what is queued, then end."""
        with self._arrived:
            self._stopping = True
            self._arrived.notify()
        if self._thread:
            self._thread.join()

    def call(self, command: Callable[[Batch], T]) -> T:
        """Run a command and wait until it is committed and published. Raises what it raised, or StoreFailed."""
        self._forbid_reentry()
        reply: Future[T] = Future()
        with self._arrived:
            if self._stopping:
                raise StoreFailed("closed")
            self._queue.append(_Job(command, self.clock.now(), reply))
            self._commands_waiting += 1
            self._arrived.notify()
        while self._thread is None and not reply.done():
            self._run_batch()
        return reply.result()

    def post(self, *inputs: Callable[[Batch], object]) -> None:
        """Queue inputs that nobody waits for and that must not be lost: they outlast a failed commit."""
        with self._arrived:
            now = self.clock.now()
            self._queue.extend(_Job(run, now) for run in inputs)
            self._arrived.notify()

    def post_ahead(self, *inputs: tuple[int, Callable[[Batch], object]]) -> None:
        """As `post`, for inputs that arrived, at the given times, before everything in the queue."""
        with self._arrived:
            self._queue.extendleft(_Job(run, at) for at, run in reversed(inputs))
            self._arrived.notify()

    def held(self) -> list[tuple[int, Callable[[Batch], object]]]:
        """The posted inputs that are not stored yet, with their times of arrival."""
        with self._arrived:
            return [(job.at, job.run) for job in (*self._in_hand, *self._queue) if job.reply is None]

    def offer(self, *inputs: Callable[[Batch], object]) -> None:
        """Queue inputs that run only while nothing else waits. A failed commit drops them; a flood, the oldest."""
        with self._arrived:
            self._offered.extend(inputs)
            self._arrived.notify()

    def sync(self) -> None:
        """Return once everything posted so far, and every timer due by now, is committed and published."""
        self.call(lambda batch: None)

    def reload(self) -> None:
        """Forget everything held in memory and load it from the store, as after a crash."""
        with self._at_work():
            self._must_reload = True
        self.sync()

    def while_paused(self, replace_store: Callable[[], None]) -> None:
        """Between two batches, let the store be changed from outside, and then reload. It may take any time."""
        with self._at_work(timed=False):
            self._must_reload = True
            replace_store()
            for service in self._services:
                service.forget()
        self.sync()

    def _forbid_reentry(self) -> None:
        if self._worker == threading.get_ident():
            raise RuntimeError("The loop would wait for itself. Use the batch at hand, or `post`.")

    @contextmanager
    def _at_work(self, *, timed: bool = True) -> Iterator[None]:
        """Only one thread at a time runs the services' code."""
        self._forbid_reentry()
        with self._working:
            self._worker = threading.get_ident()
            self._stuck_at = monotonic() + STUCK_AFTER_SECONDS if timed else None
            try:
                yield
            finally:
                self._worker = self._stuck_at = None

    def _serve(self) -> None:
        while not self._stopping:
            try:
                self._wait_for_work()
                if not self._stopping:
                    self._run_batch()
            except Exception:
                log.exception("The loop met an unexpected error and carries on")
                with self._arrived:
                    self._arrived.wait(RETRY_SECONDS)
        while self._queue and self._run_batch():
            pass
        if self._queue and not self.keep_held():
            log.error(_LOST, len(self._queue), CAUSES[self.trouble or "closed"])

    def _wait_for_work(self) -> None:
        while not self._stopping:
            if self.trouble:
                with self._arrived:
                    self._arrived.wait_for(lambda: self._commands_waiting or self._stopping, RETRY_SECONDS)
                return
            if self._must_reload:  # What is in memory cannot say what is due.
                with self._arrived:
                    self._arrived.wait_for(self._has_news, RETRY_SECONDS)
                return
            with self._at_work():
                dues = [due for service in self._timed if (due := self._due(service)) is not None]
            sleep = self.clock.seconds_until(min(dues)) if dues else MAX_SLEEP_SECONDS
            with self._arrived:
                if sleep <= 0 or self._arrived.wait_for(self._has_news, min(sleep, MAX_SLEEP_SECONDS)):
                    return

    def _has_news(self) -> bool:
        return bool(self._queue or self._offered) or self._stopping

    def _run_batch(self) -> bool:
        """Returns whether the store took the batch."""
        with self._at_work():
            with self._arrived:
                jobs = deque(self._queue.popleft() for _ in range(min(len(self._queue), MAX_BATCH)))
                self._commands_waiting -= sum(job.reply is not None for job in jobs)
                self._in_hand = tuple(jobs)
                until = self._queue[0].at if self._queue else self.clock.now()
                taken = 0 if jobs else min(len(self._offered), MAX_OFFERED_BATCH)
                offered = deque(_Job(self._offered.popleft(), until) for _ in range(taken))
            try:
                self._commit_around_faults(jobs or offered, until)
            except StoreFailed as failure:
                self._hold_back(jobs, failure)
                return False
            self._in_hand = ()
            self._set_trouble(None)
            return True

    def _commit_around_faults(self, jobs: deque[_Job], until: int) -> None:
        """Empties `jobs` as they are dealt with."""
        if self._attempt(jobs, until) is None:
            jobs.clear()
            return
        while jobs:
            job = jobs[0]
            fault = self._attempt((), job.at) and self._attempt((), job.at)  # A broken timer is not this job's fault.
            fault = fault or self._attempt([job], job.at)
            jobs.popleft()
            if fault and job.reply:
                job.reply.set_exception(fault)

    def _attempt(self, jobs: Iterable[_Job], until: int) -> Exception | None:
        try:
            self._commit(list(jobs), until)
        except StoreFailed:
            raise
        except Exception as fault:
            log.exception("An input failed and was rolled back")
            return fault
        return None

    def _commit(self, jobs: Sequence[_Job], until: int) -> None:
        must_reload, self._must_reload = self._must_reload, True
        with self._store.writing(until, probe=self.trouble is not None) as db:
            if must_reload:
                for service in self._services:
                    service.load(db)
            batch = Batch(db)
            results = [self._run_job(job, batch) for job in jobs]
            self._advance(batch, until)
            for service in self._services:
                service.save(batch)
        self._must_reload = False

        for service in self._services:
            _shielded(self._publish, service, until)
        for effect in batch.effects:
            _shielded(effect)
        for job, (result, refusal) in zip(jobs, results, strict=True):
            if job.reply and refusal:
                job.reply.set_exception(refusal)
            elif job.reply:
                job.reply.set_result(result)
            elif refusal:
                log.info("An input was refused: %s", refusal)

    def _publish(self, service: Service, now: int) -> None:
        if topics := service.publish(now):
            self._hub.publish(topics)

    def _run_job(self, job: _Job, batch: Batch) -> tuple[Any, Exception | None]:
        if job.reply or job.at != batch.now:  # Inputs that came in one instant follow each other at once.
            self._advance(batch, job.at)
        try:
            return job.run(batch), None
        except self._refusal as refusal:
            return None, refusal

    def _advance(self, batch: Batch, now: int) -> None:
        batch.now = now
        for service in self._timed:
            due = self._due(service)
            if due is not None and due <= now:
                try:
                    service.advance(batch)
                except Exception as fault:
                    if not self._store.is_at_fault(fault):
                        self._resting[service] = self.clock.now() + BROKEN_TIMER_REST
                    raise

    def _due(self, service: Service) -> int | None:
        due = service.due()
        return due if due is None or service not in self._resting else max(due, self._resting[service])

    def _hold_back(self, jobs: deque[_Job], failure: StoreFailed) -> None:
        with self._arrived:
            jobs.extend(self._queue)
            self._queue = deque(job for job in jobs if job.reply is None)
            self._in_hand, self._commands_waiting = (), 0
        self._set_trouble(failure.cause)
        for job in jobs:
            if job.reply:
                job.reply.set_exception(failure)

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            log.warning(f"Nothing can be saved! {CAUSES[trouble]}" if trouble else "Saving works again.")
            self.trouble = trouble
            self._hub.publish([HEALTH_TOPIC])


def _shielded(effect: Callable[..., object], *arguments: object) -> None:
    """What is committed stays committed, whatever goes wrong in telling of it."""
    try:
        effect(*arguments)
    except Exception:
        log.exception("Something failed after a commit")
