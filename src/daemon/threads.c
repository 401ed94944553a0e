#include "daemon/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/log.h"

struct thread {
	pthread_t id;
	void (*run)(void *, int);
	void *context;
	int stop;
};

struct threads threads_new(struct arena *arena)
{
	return (struct threads){arena, eventfd(0, EFD_CLOEXEC)};
}

static void *run_thread(void *started)
{
	const struct thread *thread = started;

	thread->run(thread->context, thread->stop);
	return NULL;
}

void threads_add(struct threads *threads, void (*run)(void *, int), void *context)
{
	struct thread *thread = NEW(threads->arena, struct thread);

	*thread = (struct thread){.run = run, .context = context, .stop = threads->stop};
	if (threads->stop < 0 || pthread_create(&thread->id, NULL, run_thread, thread) != 0) {
		log_error("cannot start a thread");
		abort();
	}
	PUSH(threads->arena, threads->running, thread);
}

void threads_stop(struct threads *threads)
{
	eventfd_write(threads->stop, 1);
	FOR_EACH (thread, threads->running)
		pthread_join((*thread)->id, NULL);
	close(threads->stop);
}
