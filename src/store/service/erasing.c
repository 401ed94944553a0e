#include "store/service/erasing.h"

#include "store/db/query.h"
#include "store/games/scripts.h"

#define MEMBERS "(SELECT id FROM member WHERE game_id = $1)"
#define UID "(SELECT uid FROM game WHERE id = $1)"

/* The rows of mail stay, emptied, because the day's quota and limits are counted from them. */
#define EMPTY_OUTBOX                                                                               \
	"UPDATE outbox SET member_id = NULL, letter = '{}', trouble = NULL,"                       \
	" outcome = coalesce(outcome, 'void'), done_at = coalesce(done_at, service_now())"
#define EMPTY_INBOX                                                                                \
	"UPDATE inbox SET member_id = NULL, raw = '', sender = NULL, author = NULL, typed = NULL," \
	" answer = NULL"

void erase_game(struct db *db, int64_t game_id)
{
	static const char *const statements[] = {
		"UPDATE outbox SET member_id = NULL WHERE member_id IN " MEMBERS
		" AND outcome IS NULL AND kind = 'turn' AND letter::json #>> '{game,is_over}' = 'true'",
		EMPTY_OUTBOX
		" WHERE member_id IN " MEMBERS
		" OR ((outcome IS NOT NULL OR kind = 'invitation') AND strpos(letter, " UID
		") > 0)",
		EMPTY_INBOX " WHERE member_id IN " MEMBERS,
		"DELETE FROM judged WHERE strpos(answer, " UID ") > 0",
		"DELETE FROM question WHERE member_id IN " MEMBERS,
		"UPDATE question SET game_id = NULL, holder_id = NULL, state = 'withdrawn'"
		" WHERE game_id = $1",
		"DELETE FROM spent_counter WHERE member_id IN " MEMBERS,
		"DELETE FROM applicant WHERE game_id = $1",
		"DELETE FROM chosen_position WHERE game_id = $1",
		"DELETE FROM file WHERE game_id = $1",
		"DELETE FROM event WHERE game_id = $1",
		"DELETE FROM phase WHERE game_id = $1",
		"DELETE FROM record WHERE game_id = $1",
		"DELETE FROM member WHERE game_id = $1",
		"DELETE FROM game WHERE id = $1",
	};

	QUERY(db, "SET LOCAL turnpost.deleting_game = on");
	for (size_t i = 0; i < COUNT_OF(statements); i++)
		QUERY(db, statements[i], ID(game_id));
	QUERY(db, "SET LOCAL turnpost.deleting_game = off");
	scripts_prune(db);
}

#define PEOPLE "ANY ($1::bigint[])"

struct strings addresses_of_people(struct db *db, struct ids people)
{
	return read_texts(QUERY(
		db,
		"SELECT address FROM person WHERE id = " PEOPLE
		" UNION SELECT address FROM alias WHERE person_id = " PEOPLE
		"  AND (confirmed OR address NOT IN (SELECT address FROM person WHERE verified))"
		" UNION SELECT author FROM inbox WHERE mailbox_of(author) IN"
		"  (SELECT mailbox_of(address) FROM person WHERE id = " PEOPLE ")"
		" ORDER BY 1",
		array_of_ids(db->arena, people)));
}

/* Matches each address whole, in text and in JSON, where it may follow the escape of a line end. */
static const char *pattern_of(struct arena *arena, struct strings addresses)
{
	struct strings escaped = {0};

	FOR_EACH (address, addresses)
		PUSH(arena, escaped,
		     arena_adopt(arena, g_regex_escape_string(*address, -1), g_free));
	return text_format(
		arena,
		"(?:(?<![[:alnum:]._+-])|(?<=\\\\[nt]))(?:%s)(?![[:alnum:]-]|\\.[[:alnum:]])",
		strings_join(arena, escaped, "|"));
}

#define BLANK(table, column)                                                                       \
	"UPDATE " table " SET " column " = regexp_replace(" column                                 \
	", $1, '…', 'gi') WHERE " column " ~* $1"

struct strings erase_people(struct db *db, struct ids people, struct strings addresses)
{
	static const char *const by_id[] = {
		/* Another's mail may quote an address in an encoding that no search would find. */
		"UPDATE inbox SET raw = '' WHERE outcome IS NOT NULL AND (member_id IS NULL OR member_id IN"
		" (SELECT id FROM member WHERE game_id IN (SELECT game_id FROM member WHERE person_id = " PEOPLE
		" UNION SELECT game_id FROM question WHERE person_id = " PEOPLE ")))",
		EMPTY_INBOX " WHERE member_id IN (SELECT id FROM member WHERE person_id = " PEOPLE
			    ")",
		EMPTY_OUTBOX " WHERE person_id = " PEOPLE,
		"DELETE FROM question WHERE person_id = " PEOPLE
		" OR (purpose = 'alias' AND sponsor_id = " PEOPLE ")",
		"DELETE FROM draft WHERE member_id IN (SELECT id FROM member WHERE person_id = " PEOPLE
		")",
		/* What a game master made for the game, such as its reports, stays with the game.
		 */
		"DELETE FROM file WHERE (share <> 0 OR purpose = 'talk')"
		" AND sender_id IN (SELECT id FROM member WHERE person_id = " PEOPLE ")",
		"DELETE FROM sheet_check WHERE member_id IN (SELECT id FROM member WHERE person_id = " PEOPLE
		")",
		"DELETE FROM applicant WHERE person_id = " PEOPLE,
		"DELETE FROM alias WHERE person_id = " PEOPLE,
		"DELETE FROM sign_in WHERE person_id = " PEOPLE,
		"DELETE FROM calendar WHERE person_id = " PEOPLE,
		"DELETE FROM cookie WHERE person_id = " PEOPLE,
		"DELETE FROM api_token WHERE person_id = " PEOPLE,
		"UPDATE person SET address = 'forgotten-' || id || '@invalid', zone = NULL,"
		" language = NULL, verified = false, stopped = true, bouncing = false WHERE id = " PEOPLE,
	};
	static const char *const by_pattern[] = {
		EMPTY_INBOX " WHERE outcome IS NOT NULL AND (author ~* $1 OR sender ~* $1)",
		"UPDATE inbox SET raw = '' WHERE outcome IS NOT NULL"
		" AND (typed ~* $1 OR encode(raw, 'escape') ~* $1)",
		"DELETE FROM alias WHERE address ~* $1",
		"DELETE FROM question WHERE alias ~* $1",
		BLANK("inbox", "typed"),
		BLANK("inbox", "answer"),
		BLANK("outbox", "letter"),
		BLANK("outbox", "trouble"),
		BLANK("question", "typed"),
		BLANK("draft", "content"),
		BLANK("judged", "answer"),
		BLANK("event", "message"),
		BLANK("file", "name"),
		BLANK("script_failure", "cause"),
		BLANK("api_token", "label"),
		BLANK("engine_run", "output"),
		BLANK("sheet_check", "output"),
	};
	const char *pattern = pattern_of(db->arena, addresses);

	for (size_t i = 0; i < COUNT_OF(by_id); i++)
		QUERY(db, by_id[i], array_of_ids(db->arena, people));
	for (size_t i = 0; i < COUNT_OF(by_pattern); i++)
		QUERY(db, by_pattern[i], TEXT(pattern));
	return read_texts(
		QUERY(db,
		      "SELECT name FROM game WHERE snapshot ~* $1"
		      " OR id IN (SELECT game_id FROM record WHERE entry ~* $1) ORDER BY id",
		      TEXT(pattern)));
}
