#include "table/questions.h"

#include "base/marks.h"
#include "table/letters.h"
#include "table/lobby.h"
#include "table/signing.h"

#define QUESTION_DAYS 7
#define MAX_SHOWN 2000

void question_ask(struct visit *visit, const struct request *request, const char *alias,
		  struct letter *letter)
{
	struct arena *arena = visit->arena;
	const char *shown = text_trim(
		arena, text_shorten(arena, signing_shown_text(arena, request->text), MAX_SHOWN));
	struct question question = {
		.person_id = request->person_id,
		.member_id = request->member_id,
		.key_generation = request->key_generation,
		.phase_id = request->phase_id,
		.typed = request->text,
		.written_at = request->written_at,
		.alias = alias,
		.expires_at = visit->now + QUESTION_DAYS * DAY,
	};

	letter->question_id = question_add(visit->db, &question);
	letter->subject = MESSAGE(arena, "subject.question");
	PUSH(arena, letter->headline,
	     MESSAGE(arena, alias ? "question.alias" : "question.confirm",
		     ARG_TEXT("address", alias), ARG_NUMBER("n", QUESTION_DAYS)));
	PUSH(arena, letter->paragraphs,
	     MESSAGE(arena, "question.text", ARG_TEXT("text", marks_scrub(arena, shown))));
}

const struct message *question_invite(struct table *table, const struct person *master,
				      const char *address)
{
	struct visit *visit = table->visit;
	struct arena *arena = table->arena;
	struct person *person = person_enrol(visit->db, address);
	const char *nick = lobby_suggest_nick(table, address), *name = table->row.name;
	struct member outsider = {.role = ROLE_WATCHER, .zone = person->zone};
	struct letter *letter = letter_for(table, &outsider, LETTER_INVITATION);
	struct question question = {
		.person_id = person->id,
		.typed = text_format(arena, "join %s as %s", name, nick),
		.expires_at = visit->now + 30 * DAY,
	};

	if (person->stopped)
		return MESSAGE(arena, "refusal.stopped", ARG_TEXT("address", address));
	if (table_part_of(table, person->id, ROLE_PLAYER))
		return MESSAGE(arena, "lobby.already-in", ARG_TEXT("address", address),
			       ARG_TEXT("name", name));
	letter->question_id = question_add(visit->db, &question);
	letter->subject = MESSAGE(arena, "subject.invitation");
	PUSH(arena, letter->headline,
	     MESSAGE(arena, "invitation.headline", ARG_TEXT("master", master->address),
		     ARG_MESSAGE("game", MESSAGE(arena, table->game->title))));
	PUSH(arena, letter->paragraphs, MESSAGE(arena, table->game->summary));
	PUSH(arena, letter->paragraphs,
	     MESSAGE(arena, "invitation.how", ARG_TEXT("name", name), ARG_TEXT("nick", nick),
		     ARG_TEXT("period", facts_get(&table->settings, "period"))));
	if (!letter_send_limited(visit, person, 0, letter))
		return MESSAGE(arena, "limit.invitations", ARG_TEXT("address", address));
	return NULL;
}
