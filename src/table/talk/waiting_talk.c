#include "table/talk/waiting_talk.h"

struct member_threads member_threads_read(struct arena *arena, const struct member *member)
{
	struct member_threads threads = {0};
	json_t *stored = member->threads ? json_read(arena, member->threads) : NULL, *thread;
	size_t index;

	json_array_foreach (stored, index, thread)
		PUSH(arena, threads,
		     (struct member_thread){json_text_at(thread, "name"),
					    json_number_at(thread, "first_waiting"),
					    (instant_t)json_number_at(thread, "since"),
					    (instant_t)json_number_at(thread, "mailed_at")});
	return threads;
}

void member_threads_write(struct table *table, struct member *member, struct member_threads threads)
{
	json_t *stored = json_array();

	FOR_EACH (thread, threads)
		json_array_append_new(stored,
				      json_pack("{s:s, s:I, s:I, s:I}", "name", thread->name,
						"first_waiting", (json_int_t)thread->first_waiting,
						"since", (json_int_t)thread->since, "mailed_at",
						(json_int_t)thread->mailed_at));
	member->threads = json_write_new(table->transaction->arena, stored);
	table->changed = true;
}

static struct member_thread *thread_named(struct arena *arena, struct member_threads *threads,
					  const char *name)
{
	FOR_EACH (thread, *threads)
		if (text_equal(thread->name, name))
			return thread;
	PUSH(arena, *threads, (struct member_thread){name});
	return &threads->items[threads->count - 1];
}

/* A game master who plays has the table's talk from their seat. */
static bool is_meant_for(const struct table *table, const struct member *member,
			 audience_t audience)
{
	if (member->role != ROLE_MASTER)
		return true;
	return audience_has(audience, VIEWER_GM) ||
	       (audience_is_public(audience) && member != table_playing_master(table));
}

static void queue_for(struct table *table, struct member *member, const struct event_row *event)
{
	struct member_threads threads = member_threads_read(table->arena, member);
	size_t known = threads.count;
	struct member_thread *thread = thread_named(table->arena, &threads, event->thread);
	bool is_own = member->id == event->speaker_id;
	bool starts_waiting = !is_own && !thread->first_waiting;
	bool brings_mail =
		!is_own && !thread->since && is_meant_for(table, member, event->audience);

	if (starts_waiting)
		thread->first_waiting = event->number;
	if (brings_mail) {
		thread->since = table->transaction->now;
		member->talk_due_at = table->transaction->now;
		member->digest_caused_by = table->transaction->caused_by;
	}
	if (starts_waiting || brings_mail || threads.count > known)
		member_threads_write(table, member, threads);
}

int64_t table_add_to_thread(struct table *table, struct event_row event)
{
	event.number = table_add_event(table, event);
	FOR_EACH (member, table->members)
		if (member_reads_mail(*member) &&
		    audience_meets(event.audience, table_hearing(table, *member)))
			queue_for(table, *member, &event);
	return event.number;
}

void member_threads_recall(struct table *table, struct member *member, struct strings names)
{
	struct member_threads threads = member_threads_read(table->arena, member);

	FOR_EACH (name, names)
		thread_named(table->arena, &threads, *name)->first_waiting =
			member->role == ROLE_WATCHER ? member->came_after_event + 1 : 1;
	member_threads_write(table, member, threads);
}

void member_threads_replan(struct table *table, struct member *member)
{
	struct member_threads threads = member_threads_read(table->arena, member);

	FOR_EACH (thread, threads)
		if (thread->since) {
			member->talk_due_at = table->transaction->now;
			table->changed = true;
		}
}
