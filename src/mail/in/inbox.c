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

enum sitting {
	SITTING_DONE,
	SITTING_FAILED,
	SITTING_EXCUSED, /* it failed through no fault of the messages */
};

/* Messages that waited together share a transaction, and are judged in order within it. */
static enum sitting sit(struct visit *visit, struct inbox_rows rows)
{
	struct incoming *parsed = arena_alloc(visit->arena, rows.count * sizeof *parsed);
	struct strings keys = {0}, outcomes = {0};

	for (size_t i = 0; i < rows.count; i++) {
		if (!judge_read(visit, &rows.items[i], &parsed[i]))
			return SITTING_EXCUSED;
		PUSH(visit->arena, keys, parsed[i].key);
	}
	visit->now = db_begin(visit->db);
	post_expect(visit, keys);
	for (size_t i = 0; i < rows.count; i++)
		PUSH(visit->arena, outcomes, judge_settle(visit, &rows.items[i], &parsed[i]));
	inbox_wake_scheduler(visit->db);
	if (!visit_commit(visit))
		return db_fault_is_passing(visit->db) ? SITTING_EXCUSED : SITTING_FAILED;
	for (size_t i = 0; i < rows.count; i++)
		log_info("message %" PRId64 ": %s", rows.items[i].id, outcomes.items[i]);
	return SITTING_DONE;
}

double inbox_step(const struct service *service)
{
	struct arena *arena = arena_new();
	struct visit *visit = visit_prepare(service);
	struct inbox_rows rows = inbox_take_earliest(visit->db);
	enum sitting sitting = rows.count ? sit(visit, rows) : SITTING_DONE;
	struct ids excused = {0};

	if (!rows.count)
		child_rest(IDLE_SECONDS / 2);
	if (sitting == SITTING_EXCUSED)
		FOR_EACH (row, rows)
			PUSH(arena, excused, row->id);
	inbox_step_down(visit->db);

	bool failed = db_failed(visit->db) || sitting != SITTING_DONE;

	visit_end(visit);
	if (excused.count) {
		visit = visit_prepare(service);
		inbox_excuse(visit->db, excused);
		visit_end(visit);
	}
	arena_free(arena);
	return failed ? RETRY_SECONDS : rows.count ? 0 : IDLE_SECONDS;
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
