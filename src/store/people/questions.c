#include "store/people/questions.h"

#include "store/db/query.h"

static const char *const purposes[] = {"request", "forged",    "restored", "guess", "invitation",
				       "replace", "readdress", "master",   "alias", NULL};
static const char *const states[] = {"waiting",   "bounced", "accepted", "declined",
				     "withdrawn", "lapsed",  NULL};

#define COLUMNS                                                                                      \
	" id, person_id, purpose, state, extract(epoch FROM expires_at), member_id, key_generation," \
	" phase_id, typed, extract(epoch FROM written_at), alias, stands_for, game_id, nick,"        \
	" holder_id, sponsor_id, route, record_length, guess_number,"                                \
	" (SELECT address FROM person WHERE person.id = person_id)"

static struct questions read_questions(struct rows rows)
{
	struct questions questions = {0};

	while (rows_next(&rows)) {
		struct question question = {read_number(&rows)};

		question.person_id = read_number(&rows);
		question.purpose = read_choice(&rows, purposes);
		question.state = read_choice(&rows, states);
		question.expires_at = read_time(&rows);
		question.member_id = read_number(&rows);
		question.key_generation = (int)read_number(&rows);
		question.phase_id = read_number(&rows);
		question.typed = read_text(&rows);
		question.written_at = read_time(&rows);
		question.alias = read_text(&rows);
		question.stands_for = read_number(&rows);
		question.game_id = read_number(&rows);
		question.nick = read_text(&rows);
		question.holder_id = read_number(&rows);
		question.sponsor_id = read_number(&rows);
		question.route = read_number(&rows);
		question.record_length = read_number(&rows);
		question.guess_number = read_number(&rows);
		question.address = read_text(&rows);
		PUSH(rows.arena, questions, question);
	}
	return questions;
}

int64_t question_add(struct db *db, const struct question *question)
{
	return first_number(QUERY(
		db,
		"INSERT INTO question (id, person_id, purpose, expires_at, member_id, key_generation,"
		" phase_id, typed, written_at, alias, stands_for, game_id, nick, holder_id,"
		" sponsor_id, route, record_length, guess_number)"
		" OVERRIDING SYSTEM VALUE VALUES (CASE WHEN $17::integer IS NULL"
		" THEN nextval('question_id_seq') ELSE -nextval('guess_id') END, $1, $2, to_timestamp($3), $4, $5, $6, $7, to_timestamp($8), $9,"
		" $10, $11, $12, $13, $14, $15, $16, $17) RETURNING id",
		ID(question->person_id), TEXT(purposes[question->purpose]),
		TIME(question->expires_at), ID(question->member_id),
		NUMBER(question->key_generation), NUMBER(question->phase_id),
		TEXT(question->typed ? question->typed : ""), TIME(question->written_at),
		TEXT(question->alias), ID(question->stands_for), ID(question->game_id),
		TEXT(question->nick), ID(question->holder_id), ID(question->sponsor_id),
		NUMBER(question->route), ID(question->record_length), ID(question->guess_number)));
}

struct question *question_lock(struct db *db, int64_t id)
{
	/* A game master locks the game and then its offers, so we must too. */
	QUERY(db,
	      "SELECT FROM game WHERE id = (SELECT game_id FROM question WHERE id = $1::bigint)"
	      " FOR NO KEY UPDATE",
	      ID(id));
	return read_questions(
		       QUERY(db, "SELECT" COLUMNS " FROM question WHERE id = $1::bigint FOR UPDATE",
			     ID(id)))
		.items;
}

int64_t guess_next_number(struct db *db, int64_t member_id)
{
	return 1 + first_number(QUERY(db,
				      "SELECT max(guess_number) FROM question"
				      " WHERE member_id = $1 AND guess_number IS NOT NULL",
				      ID(member_id)));
}

struct question *guess_lock_numbered(struct db *db, int64_t member_id, int key_generation,
				     int64_t number)
{
	return read_questions(QUERY(db,
				    "SELECT" COLUMNS " FROM question WHERE member_id = $1::bigint"
				    " AND key_generation = $2 AND guess_number = $3 FOR UPDATE",
				    ID(member_id), NUMBER(key_generation), NUMBER(number)))
		.items;
}

struct question *guess_lock(struct db *db, int64_t member_id, const char *orders)
{
	return read_questions(
		       QUERY(db,
			     "SELECT" COLUMNS " FROM question"
			     " WHERE member_id = $1"
			     " AND guess_number IS NOT NULL AND typed = $2 AND expires_at > service_now()"
			     " ORDER BY guess_number DESC LIMIT 1 FOR UPDATE",
			     ID(member_id), TEXT(orders)))
		.items;
}

void question_set_route(struct db *db, int64_t id, int64_t route)
{
	QUERY(db, "UPDATE question SET route = $2 WHERE id = $1", ID(id), NUMBER(route));
}

void question_set_state(struct db *db, int64_t id, enum question_state state)
{
	QUERY(db, "UPDATE question SET state = $2 WHERE id = $1", ID(id), TEXT(states[state]));
	if (state == QUESTION_WITHDRAWN)
		QUERY(db,
		      "UPDATE outbox SET outcome = 'void', done_at = service_now()"
		      " WHERE outcome IS NULL AND kind = 'invitation'"
		      " AND person_id = (SELECT person_id FROM question WHERE id = $1)"
		      " AND letter::json ->> 'question_id' = $1::text",
		      ID(id));
}

struct questions offers_of_game(struct db *db, int64_t game_id)
{
	return read_questions(QUERY(db,
				    "SELECT" COLUMNS " FROM question WHERE game_id = $1"
				    " AND state NOT IN ('accepted', 'withdrawn') ORDER BY id",
				    ID(game_id)));
}

struct questions offers_to_person(struct db *db, int64_t person_id)
{
	return read_questions(QUERY(
		db,
		"SELECT" COLUMNS " FROM question WHERE person_id = $1 AND game_id IS NOT NULL"
		" AND state IN ('waiting', 'bounced') AND expires_at > service_now() ORDER BY id",
		ID(person_id)));
}

struct questions offers_close(struct db *db, int64_t person_id, enum question_state state)
{
	return read_questions(
		QUERY(db,
		      "UPDATE question SET state = $2 WHERE person_id = $1"
		      " AND game_id IS NOT NULL AND state = 'waiting' RETURNING" COLUMNS,
		      ID(person_id), TEXT(states[state])));
}

void questions_void_own(struct db *db, int64_t person_id)
{
	QUERY(db,
	      "UPDATE question SET expires_at = least(expires_at, service_now() - interval '1 hour')"
	      " WHERE CASE WHEN purpose = 'alias' THEN sponsor_id = $1"
	      "  ELSE person_id = $1 AND (game_id IS NULL OR state = 'accepted') END",
	      ID(person_id));
}
