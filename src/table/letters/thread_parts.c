#include "table/letters/thread_parts.h"

#include <math.h>

#include "model/letter_merging.h"
#include "model/news_size.h"
#include "table/talk/conversations.h"

#define MOST_ITEMS (THREAD_ROOM / LIGHTEST_THREAD_ITEM)
/* A post, and a vote in each of a few ballots. */
#define MOST_ITEMS_OF_A_MESSAGE 8

bool thread_is_public(const struct member_thread *thread)
{
	return text_equal(thread->name, TABLE_CONVERSATION) ||
	       text_equal(thread->name, NEWSPAPER_CONVERSATION);
}

static struct thread_span span_of(const struct table *table, const struct member *member,
				  const struct member_thread *waiting)
{
	return (struct thread_span){table->row.id, waiting->name, table_hearing(table, member),
				    waiting->first_waiting - 1};
}

static struct thread_item item_of(const struct member *member, const struct post_row *row)
{
	return (struct thread_item){row->message, row->at, row->speaker_id == member->id};
}

static void end_waiting(struct member_thread *waiting)
{
	waiting->first_waiting = 0;
	waiting->since = 0;
}

static void take_all(const struct table *table, const struct member *member,
		     struct member_thread *waiting, size_t most, struct thread *thread)
{
	struct db *db = table->transaction->db;
	struct thread_span span = span_of(table, member, waiting);
	struct post_rows rows =
		most ? thread_events_newest(db, span, (int)most) : (struct post_rows){0};

	FOR_EACH (row, rows)
		PUSH(table->arena, thread->items, item_of(member, row));
	if (rows.count == most)
		thread->left_out = thread_events_count(db, span) - most;
	end_waiting(waiting);
}

/* What one message brought about is stored in one moment, and has at most one post. */
static bool came_with(const struct post_row *first, const struct post_row *row, size_t posts)
{
	return row->speaker_id == first->speaker_id && fabs(row->at - first->at) < 1 && posts <= 1;
}

static void take_oldest(const struct table *table, const struct member *member,
			struct member_thread *waiting, bool one_post, struct thread *thread)
{
	struct post_rows rows =
		thread_events_oldest(table->transaction->db, span_of(table, member, waiting),
				     one_post ? MOST_ITEMS_OF_A_MESSAGE : MOST_ITEMS + 1);
	size_t weight = 0, posts = 0;

	FOR_EACH (row, rows) {
		struct thread_item item = item_of(member, row);
		bool is_last_read = one_post && row == rows.items + MOST_ITEMS_OF_A_MESSAGE - 1;

		weight += thread_item_weight(&item);
		posts += thread_item_text(&item) != NULL;
		if (row > rows.items && (weight > THREAD_ROOM || is_last_read ||
					 (one_post && !came_with(rows.items, row, posts)))) {
			waiting->first_waiting = row->number;
			return;
		}
		PUSH(table->arena, thread->items, item);
	}
	end_waiting(waiting);
}

static struct messages vote_counts(const struct table *table)
{
	struct arena *arena = table->arena;
	struct messages counts = {0};

	if (table->row.stage != STAGE_RUNNING)
		return counts;

	struct sections sections =
		view_vote_counts(arena, table->game->views, table_view(table, VIEWER_PUBLIC));

	FOR_EACH (section, sections) {
		struct messages rows = {0};

		FOR_EACH (row, section->rows)
			PUSH(arena, rows,
			     row->label ? MESSAGE(arena, "thread.count-row",
						  ARG_MESSAGE("label", row->label),
						  ARG_MESSAGE("value", row->value))
					: row->value);
		PUSH_MESSAGE(arena, counts, "thread.count",
			     ARG_MESSAGE("heading", section->heading), ARG_LIST("rows", rows));
	}
	return counts;
}

/* All but the public ones are only numbered, or a locked screen would show who has a team. */
static void name_thread(const struct table *table, const struct member *member,
			struct member_threads all, const struct member_thread *own,
			struct thread *thread)
{
	struct arena *arena = table->arena;
	int number = 0;

	FOR_EACH (each, all)
		number += each <= own && !thread_is_public(each);
	/* One mailbox can have a seat and the game master's part, and may thread by subject. */
	thread->id = thread->is_public
			     ? own->name
			     : text_format(arena, "private-%d-of-%d", number, member->seat);
	thread->subject =
		MESSAGE(arena,
			text_equal(own->name, NEWSPAPER_CONVERSATION) ? "conversation.newspaper"
			: thread->is_public                           ? "thread.subject.table"
			: member == table_playing_master(table)       ? "thread.subject.masters"
								      : "thread.subject.private",
			ARG_NUMBER("number", number));
}

struct thread thread_take(const struct table *table, const struct member *member,
			  struct member_threads all, struct member_thread *waiting,
			  enum thread_portion portion)
{
	struct thread thread = {.is_public = thread_is_public(waiting)};
	struct conversation conversation;

	if (!conversation_find(table, member, waiting->name, &conversation)) {
		waiting->since = 0;
		return thread;
	}
	if (portion == PORTION_ALL)
		take_all(table, member, waiting, MOST_ITEMS, &thread);
	else
		take_oldest(table, member, waiting, portion == PORTION_ONE_POST, &thread);
	thread.title = conversation.title;
	thread.who_reads = conversation.who_reads;
	thread.route = conversation_route(table, member, &conversation);
	thread.takes_replies = !audience_is_empty(conversation.readers.audience);
	if (conversation.kind == CONVERSATION_TABLE)
		thread.vote_counts = vote_counts(table);
	name_thread(table, member, all, waiting, &thread);
	return thread;
}

static bool has_waiting(struct member_threads threads)
{
	FOR_EACH (thread, threads)
		if (thread->first_waiting)
			return true;
	return false;
}

/* The news keeps what comes last, so private threads are read from the last back until it is full.
 */
static void carry_all(struct letter *letter, const struct table *table, const struct member *member,
		      struct member_threads all)
{
	struct letter_threads threads = {0};
	size_t room = MOST_NEWS_ITEMS;

	FOR_EACH (waiting, all)
		PUSH(table->arena, threads,
		     (struct thread){.is_public = thread_is_public(waiting)});
	for (size_t i = threads.count; i--;) {
		struct thread *thread = &threads.items[i];

		if (all.items[i].first_waiting)
			take_all(table, member, &all.items[i],
				 thread->is_public ? MOST_NEWS_ITEMS : room, thread);
		room -= thread->is_public ? 0 : thread->items.count;
	}
	letter_carry_threads(table->arena, letter, threads);
}

void letter_add_waiting_talk(struct letter *letter, struct table *table, struct member *member)
{
	struct member_threads all = member_threads_read(table->arena, member);

	if (!has_waiting(all))
		return;
	if (talk_reader_load(table->transaction->db, member, 0).delivery == TALK_PAGE)
		PUSH_MESSAGE(table->arena, letter->footnotes, "thread.on-page");
	else
		carry_all(letter, table, member, all);
	FOR_EACH (waiting, all)
		end_waiting(waiting);
	member->talk_due_at = 0;
	member_threads_write(table, member, all);
}

void letter_show_waiting_talk(struct letter *letter, const struct table *table,
			      const struct member *member)
{
	struct letter talk = {0};

	carry_all(&talk, table, member, member_threads_read(table->arena, member));
	letter->news_left_out += talk.news_left_out;
	FOR_EACH (message, talk.carried.news)
		PUSH(table->arena, letter->news, *message);
}

void member_recall_talk(struct table *table, struct member *member)
{
	struct conversations conversations = conversations_of(table, member);
	struct strings names = {0};

	FOR_EACH (conversation, conversations)
		if (conversation->post_count)
			PUSH(table->arena, names, conversation->name);
	member_threads_recall(table, member, names);
}
