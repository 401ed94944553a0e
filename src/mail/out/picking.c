#include "mail/out/picking.h"

#include <inttypes.h>

#include "base/log.h"
#include "mail/net/connection.h"
#include "mail/out/shares.h"
#include "model/letter_merging.h"
#include "store/service/downtime.h"

#define LEASE_SECONDS (INT64_C(2) * EXCHANGE_SECONDS)
#define HOLD_SECONDS 60

static bool quota_is_spent(struct senders *senders, struct db *db)
{
	bool is_spent = outbox_count_sent(db) >= senders->daily_quota;

	if (!db_failed(db) && !atomic_exchange(&senders->quota_is_spent, is_spent) && is_spent)
		log_info("the daily quota of %" PRId64 " mails is spent: all mail waits",
			 senders->daily_quota);
	if (is_spent)
		downtime_sending_stopped(db, true);
	return is_spent;
}

static void absorb_held(struct arena *arena, struct db *db, struct outbox_row *row)
{
	struct letter letter, earlier;

	if (!letter_read(arena, row->letter, &letter))
		return;
	db_begin(db);

	struct strings held = held_letters_take(db, row);

	FOR_EACH (text, held)
		if (letter_read(arena, *text, &earlier))
			letter_absorb(arena, &letter, &earlier);
	row->letter = letter_write(arena, &letter);
	if (held.count)
		letter_rewrite(db, row);
	if (!db_commit(db))
		log_error("letter %" PRId64 " could not absorb the held ones", row->id);
}

static bool has_its_share(const struct senders *senders, struct db *db,
			  const struct outbox_row *row)
{
	if (!senders->daily_quota)
		return true;

	struct quota_use quota_use = quota_load(db, row->id, senders->daily_quota);
	enum grant grant = share_grant(row->need, &quota_use);

	if (grant == GRANT_OWED)
		quota_note_owed(db, row->id);
	return grant != GRANT_NONE;
}

static enum pick lease(struct arena *arena, struct senders *senders, struct db *db,
		       struct outbox_choice choice, struct outbox_row *row)
{
	if (!outbox_lease(db, choice, LEASE_SECONDS, row))
		return PICK_NOTHING;
	if (row->is_void)
		return PICK_LEASED;

	/* One that has been tried may have arrived, and its Message-ID must keep its text. */
	bool is_fresh = row->attempts == 1;

	if (is_fresh && row->follows_held)
		absorb_held(arena, db, row);
	if ((is_fresh && row->is_superseded && row->need != NEED_TURN) ||
	    !has_its_share(senders, db, row)) {
		letter_hold(db, row->id, HOLD_SECONDS);
		return PICK_HELD;
	}
	return db_failed(db) ? PICK_NOTHING : PICK_LEASED;
}

enum pick pick_letter(struct arena *arena, struct senders *senders, struct db *db,
		      struct outbox_choice choice, struct outbox_row *row)
{
	if (!senders->daily_quota)
		return lease(arena, senders, db, choice, row);
	outbox_lock_quota(db);

	enum pick pick =
		quota_is_spent(senders, db) ? PICK_NOTHING : lease(arena, senders, db, choice, row);

	outbox_unlock_quota(db);
	return pick;
}
