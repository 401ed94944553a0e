#include "mail/in/inbox.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "mail/in/judge.h"
#include "mail/in/parse/child.h"
#include "table/post.h"
#include "table/scheduler.h"

/* Enough of an oversized message to know whom to tell. */
#define KEPT_OF_OVERSIZED (64 * 1024)

static const char *clean_address(struct arena *arena, const char *address)
{
	return address ? text_clean(arena, address, strlen(address)) : NULL;
}

int64_t inbox_receive(const struct service *service, const struct arrival *arrival)
{
	const struct raw_mail *mail = &arrival->mail;
	bool oversized = arrival->oversized || mail->size > (size_t)service->limits.message_bytes;
	struct visit *visit = visit_prepare(service);
	struct inbox_row row = {
		.arrived_at = arrival->arrived_at,
		.recipient = clean_address(visit->arena, mail->recipient),
		.sender = clean_address(visit->arena, mail->sender),
		.raw = mail->bytes,
		.size = oversized && mail->size > KEPT_OF_OVERSIZED ? KEPT_OF_OVERSIZED
								    : mail->size,
		.oversized = oversized,
	};
	int64_t id = inbox_add(visit->db, &row);

	visit_end(visit);
	return id;
}

/* Messages that waited together share a transaction, and are judged in order within it. */
static bool judge_together(struct visit *visit, struct inbox_rows rows,
			   const struct incoming *parsed)
{
	struct strings keys = {0}, outcomes = {0};

	for (size_t i = 0; i < rows.count; i++)
		PUSH(visit->arena, keys, parsed[i].key);
	visit->now = db_begin(visit->db);
	post_expect(visit, keys);
	for (size_t i = 0; i < rows.count; i++)
		PUSH(visit->arena, outcomes, judge_settle(visit, &rows.items[i], &parsed[i]));
	inbox_wake_scheduler(visit->db);
	if (!visit_commit(visit))
		return false;
	for (size_t i = 0; i < rows.count; i++)
		log_info("message %" PRId64 ": %s", rows.items[i].id, outcomes.items[i]);
	return true;
}

/* Returns the last of the messages, as many as failed through no fault of their own. */
static struct inbox_rows parse_and_judge(struct visit *visit, struct inbox_rows rows)
{
	struct incoming *parsed = arena_alloc(visit->arena, rows.count * sizeof *parsed);
	struct inbox_rows read = {rows.items};

	while (read.count < rows.count &&
	       judge_read(visit, &rows.items[read.count], &parsed[read.count]))
		read.count++;
	if (read.count && !judge_together(visit, read, parsed) && db_fault_is_passing(visit->db))
		return rows;
	return (struct inbox_rows){rows.items + read.count, rows.count - read.count};
}

double inbox_step(const struct service *service)
{
	struct arena *arena = arena_new();
	struct visit *visit = visit_prepare(service);
	struct inbox_rows rows = inbox_take_earliest(visit->db), blameless = {0};
	struct ids excused = {0};
	double seconds = rows.count ? 0 : IDLE_SECONDS;

	if (rows.count)
		blameless = parse_and_judge(visit, rows);
	else
		child_rest(IDLE_SECONDS / 2);
	FOR_EACH (row, blameless)
		PUSH(arena, excused, row->id);
	inbox_step_down(visit->db);
	if (db_failed(visit->db) || excused.count)
		seconds = RETRY_SECONDS;
	visit_end(visit);
	if (excused.count) {
		visit = visit_prepare(service);
		inbox_excuse(visit->db, excused);
		visit_end(visit);
	}
	arena_free(arena);
	return seconds;
}

static bool is_settled(const struct service *service, int64_t id)
{
	struct visit *visit = visit_prepare(service);
	bool settled = inbox_is_settled(visit->db, id);

	visit_end(visit);
	return settled;
}

bool inbox_judge_through(const struct service *service, int64_t id)
{
	while (!is_settled(service, id))
		if (inbox_step(service) != 0)
			return is_settled(service, id);
	return true;
}
