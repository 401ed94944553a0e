#include "table/play/restoring.h"

#include <glib.h>
#include <sodium.h>

#include "store/service/restores.h"
#include "table/core/record.h"
#include "table/core/talk_channels.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/letters/roster.h"
#include "table/letters/thread_parts.h"
#include "table/play/commit.h"
#include "table/play/pauses.h"

/*
 * Keys and signed blocks for the phases that were lost must fit no later one. The random part keeps
 * two restores of one backup apart.
 */
#define LEAST_PHASE_GAP 10000
#define RANDOM_PHASE_GAP 90000

/* The same for reply keys, whose generations must pass any `rekey` that was lost. */
#define LEAST_GENERATION_GAP 100
#define RANDOM_GENERATION_GAP 400

const struct message *restore_notice(struct transaction *transaction, bool for_master)
{
	return MESSAGE(transaction->arena, for_master ? "restore.check-seats" : "restore.held",
		       ARG_TIME("time", restore_backup_time(transaction->db)));
}

static void outdate_keys(struct table *table)
{
	int gap = LEAST_GENERATION_GAP + (int)randombytes_uniform(RANDOM_GENERATION_GAP);

	FOR_EACH (each, table->members) {
		struct member *member = *each;
		int step = MIN(gap, LAST_KEY_GENERATION - member->key_generation);

		member->key_generation += step;
		member->restored_generations += step;
	}
	table->changed = true;
}

/* It has a new reply key, and no news, which could hold a secret. */
static void send_notice(struct table *table, const struct member *member, int64_t backup_made_at)
{
	struct arena *arena = table->arena;
	struct letter *letter = letter_for(table, member, LETTER_NOTICE);
	bool is_master = member->role == ROLE_MASTER;

	letter->subject = MESSAGE(arena, "subject.restored");
	PUSH(arena, letter->headline,
	     table->row.awaits_review
		     ? restore_notice(table->transaction, is_master)
		     : MESSAGE(arena, "restore.lobby", ARG_TIME("time", backup_made_at)));
	PUSH_MESSAGE(arena, letter->paragraphs, "restore.keys");
	if (is_master)
		letter_add_roster(letter, table, table_first_master(table));
	letter_send(table, member, letter, NEED_RECEIPT);
}

static void note_restore(struct table *table, int64_t backup_made_at)
{
	outdate_keys(table);
	if (table->row.stage == STAGE_OVER)
		return;

	int64_t next = table_next_phase_id(table) + LEAST_PHASE_GAP +
		       randombytes_uniform(RANDOM_PHASE_GAP);

	table->row.phase_floor = next;
	ANNOUNCE(table, AUDIENCE_ALL, "event.restored", ARG_TIME("time", backup_made_at));
	if (table->row.stage == STAGE_RUNNING) {
		table->row.awaits_review = true;
		talk_channels_note_restore(table);
		table_record(table, "restore",
			     json_pack("{s:I, s:I}", "backup_at", (json_int_t)backup_made_at,
				       "next_phase", (json_int_t)next));
		table_pause(table, 0);
	}
	FOR_EACH (member, table->members)
		send_notice(table, *member, backup_made_at);
}

void service_note_restore(struct transaction *transaction, int64_t backup_made_at)
{
	restore_end_access(transaction->db, (instant_t)backup_made_at);

	struct ids ids = games_all(transaction->db);

	FOR_EACH (id, ids) {
		struct table *table = table_open(transaction, *id);

		if (table)
			note_restore(table, backup_made_at);
		transaction_put_away(transaction);
	}
}

void table_end_review(struct table *table)
{
	table_resume(table);
	table->row.awaits_review = false;
	FOR_EACH (member, table->members) {
		if (!(*member)->told_through)
			member_recall_talk(table, *member);
		table_send_turn_mail_to(table, *member, !(*member)->told_through);
	}
}
