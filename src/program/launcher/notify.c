/* Decides the calls that a filter cannot decide alone: whether another process or thread may start, and
 * whether a signal stays within the group. RLIMIT_NPROC would not do for the first, since it ignores
 * root and counts all of a user's other processes. Only arguments held in registers are looked at, so
 * a program cannot change them after the decision. */
#include "launcher.h"

#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>

static int may_start(struct group *group, uint64_t flags, int64_t task_limit) {
  if (group->tasks_at_most >= task_limit) group->tasks_at_most = measure(group, INT64_MAX).tasks;
  if (group->tasks_at_most >= task_limit) return EAGAIN;
  group->tasks_at_most++;
  if (!(flags & CLONE_THREAD)) group->forked = true;
  return 0;
}

static int may_reach(const struct group *group, pid_t target) {
  if (target == 0 || target == -group->leader) return 0;
  if (target < 0) return EPERM;
  pid_t its = getpgid(target);
  return its == group->leader ? 0 : its < 0 ? ESRCH : EPERM;
}

static int refusal(const struct seccomp_data *call, struct group *group, int64_t task_limit) {
  if (call->nr == SYS_clone) return may_start(group, call->args[0], task_limit);
#ifdef SYS_fork
  if (call->nr == SYS_fork || call->nr == SYS_vfork) return may_start(group, 0, task_limit);
#endif
  /* The signal is the second argument or the third. To be wrong here only keeps a death the program's own. */
  if (call->args[1] == SIGKILL || call->args[2] == SIGKILL) group->sent_kill = true;
  return may_reach(group, (pid_t)call->args[0]);
}

void answer_notification(int listener, struct group *group, int64_t task_limit) {
  struct seccomp_notif call = {0};
  /* Either ioctl gives ENOENT if the caller was killed or interrupted meanwhile. */
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  int error = refusal(&call.data, group, task_limit);
  struct seccomp_notif_resp reply = {.id = call.id, .error = -error};
  if (!error) reply.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply) != 0 && errno != ENOENT)
    fail("answering a system call (Linux 5.5 or later is needed)");
}
