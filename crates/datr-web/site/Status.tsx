/** The foot of the page: the running job, and what the last one had to say. */

import { useEffect, useState } from "preact/hooks";

import { isFetching } from "./engine/module";
import { Messages } from "./Messages";
import { type Job, jobs, STOPPED, stopJobs } from "./state/jobs";
import { saveFailure } from "./state/storage";
import { notices } from "./state/work";

export function Status() {
  const [job] = jobs.value;
  return (
    <footer>
      {saveFailure.value !== undefined && (
        <p class="wrong" role="alert">
          This browser is not storing your work, so download it before you leave. (
          {saveFailure.value})
        </p>
      )}
      <div class="notices">
        <Messages messages={notices.value} />
        {notices.value.length > 0 && (
          <button type="button" class="quiet" onClick={() => (notices.value = [])}>
            Dismiss
          </button>
        )}
      </div>
      {job && <Running key={job.startedAt} job={{ ...job }} />}
    </footer>
  );
}

function Running({ job: { title, stage, startedAt } }: { job: Job }) {
  const [now, setNow] = useState(startedAt);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(ticking);
  }, []);
  const doing = stage ? `${title}: ${stage.text}` : title;
  return (
    <div class="running row">
      {stage?.shareDone ? (
        <progress aria-label={title} value={stage.shareDone} />
      ) : (
        <progress aria-label={title} />
      )}
      <span role="status">{isFetching.value ? "Fetching the toolchain" : doing}</span>
      <small>{Math.floor((now - startedAt) / 1000)} s</small>
      <button type="button" onClick={() => stopJobs([STOPPED])}>
        Stop
      </button>
    </div>
  );
}
