#include "table/questions.h"

#include <string.h>

#include "base/marks.h"
#include "games/orders.h"
#include "table/dialect.h"
#include "table/letters.h"
#include "table/lobby.h"
#include "table/reading.h"
#include "table/signing.h"

#define QUESTION_DAYS 7
#define INVITATION_DAYS 30
#define MAX_SHOWN 2000
/* A yes or a no may come after a greeting, but not far down. */
#define LINES_SEARCHED 10

void question_ask(struct visit *visit, const struct request *request, const char *alias,
		  struct letter *letter)
{
	struct arena *arena = visit->arena;
	const char *shown = text_trim(
		arena,
		text_shorten(arena, options_elide(arena, signing_shown_text(arena, request->text)),
			     MAX_SHOWN));
	struct question question = {
		.person_id = request->person_id,
		.member_id = request->member_id,
		.key_generation = request->key_generation,
		.phase_id = request->phase_id,
		.typed = request->text,
		.written_at = request->written_at ? request->written_at : visit->now,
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

enum consent {
	CONSENT_UNSAID,
	CONSENT_GIVEN,
	CONSENT_DENIED,
};

/* "No, thanks" is a no, and "No idea" is not. Nor is "Да ладно" a yes. */
static enum consent consent_in(struct arena *arena, const char *line)
{
	const char *word = reading_first_word(arena, line);
	const char *plain = text_lower(arena, text_trim(arena, orders_skip_bullet(line)));
	const char *clause = text_slice(arena, plain, strcspn(plain, ",.!;"));

	if (text_equal(word, "yes") || dialect_is_near(arena, clause, "yes", 0))
		return CONSENT_GIVEN;
	return dialect_lists(arena, "chat.no", clause) ? CONSENT_DENIED : CONSENT_UNSAID;
}

static bool opens_talk(struct arena *arena, const char *line)
{
	struct lexicon no_game = {0};
	const struct command_spec *spec = command_find(
		dialect_translate(arena, &no_game, reading_first_word(arena, line)), WHO_ALL);

	return spec && (spec->traits & TAKES_TEXT);
}

/* The first line that says either decides. `rest` is the text without that word's part of it. */
static enum consent find_consent(struct arena *arena, const char *typed, const char **rest)
{
	struct strings lines = text_split(arena, typed, '\n');

	for (size_t i = 0;
	     i < lines.count && i < LINES_SEARCHED && !opens_talk(arena, lines.items[i]); i++) {
		enum consent consent = consent_in(arena, lines.items[i]);

		if (consent != CONSENT_UNSAID) {
			lines.items[i] += strcspn(lines.items[i], ";");
			*rest = strings_join(arena, lines, "\n");
			return consent;
		}
	}
	return CONSENT_UNSAID;
}

/* The answer carries the question's key, so that a yes to it will do as well. */
static struct answer ask_again(struct visit *visit, const struct question *question,
			       const struct request *request, const char *why)
{
	struct answer answer =
		door_refuse(visit, request,
			    MESSAGE(visit->arena, question->answered ? "question.closed" : why));

	answer.letter->question_id = question->answered ? 0 : question->id;
	return answer;
}

struct answer question_insist(struct visit *visit, const struct question *question,
			      const struct request *request)
{
	return ask_again(visit, question, request, "question.wrong-address");
}

static struct answer settle(struct visit *visit, const struct question *question,
			    struct request request, enum consent consent)
{
	struct arena *arena = visit->arena;

	if (question->answered)
		return door_refuse(visit, &request, MESSAGE(arena, "question.closed"));
	question_close(visit->db, question->id);
	if (consent == CONSENT_DENIED)
		return door_refuse(visit, &request, MESSAGE(arena, "question.declined"));
	if (question->alias)
		alias_add(visit->db, question->person_id, question->alias);
	request.text = question->typed;
	request.written_at = question->written_at;
	request.proof = PROOF_YES;

	struct answer answer = door_submit(visit, &request);

	if (question->alias)
		PUSH(arena, answer.letter->paragraphs,
		     MESSAGE(arena, "answer.alias", ARG_TEXT("address", question->alias)));
	return answer;
}

/* Whether anything but chat came with a yes or a no. Chat is listed in the letter as not read. */
static bool asks_for_more(struct visit *visit, const struct request *rest, struct letter *letter)
{
	struct lexicon lexicon = {game_views_find(letter->game.kind), letter->game.nicks};
	const char *text = signing_shown_text(visit->arena, rest->text);
	struct reading reading;

	if (reading_make(visit->arena, &lexicon, WHO_ALL, &visit->service->limits, text,
			 &reading) ||
	    reading.orders.count || reading.commands.count)
		return true;
	letter->unread = reading.unread;
	return false;
}

struct answer question_answer(struct visit *visit, const struct question *question,
			      const struct request *request, bool from_registered)
{
	struct request rest = *request;
	enum consent consent = find_consent(visit->arena, request->text, &rest.text);

	if (consent == CONSENT_UNSAID) {
		struct answer answer = door_submit(visit, request);

		return answer.verdict == VERDICT_UNREAD
			       ? ask_again(visit, question, request, "question.unanswered")
			       : answer;
	}
	if (!from_registered)
		return question_insist(visit, question, request);

	struct answer first = settle(visit, question, *request, consent);

	if (!first.member_id || first.member_id != request->member_id ||
	    !asks_for_more(visit, &rest, first.letter))
		return first;

	/* The message gets one answer, which shows what stands after both of its parts. */
	struct answer second = door_submit(visit, &rest);

	if (second.verdict == VERDICT_UNREAD) {
		first.letter->unread = second.letter->unread;
		return first;
	}
	PUSH(visit->arena, second.letter->paragraphs,
	     MESSAGE(visit->arena, consent == CONSENT_GIVEN && first.verdict == VERDICT_ACCEPTED
					   ? "question.done-first"
					   : "question.not-done"));
	FOR_EACH (paragraph, first.letter->paragraphs)
		PUSH(visit->arena, second.letter->paragraphs, *paragraph);
	FOR_EACH (footnote, first.letter->footnotes)
		PUSH(visit->arena, second.letter->footnotes, *footnote);
	return second;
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
		.expires_at = visit->now + INVITATION_DAYS * DAY,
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
		     ARG_LIST("period",
			      duration_parts(arena, option_seconds(&table->settings, "period")))));
	if (!letter_send_limited(visit, person, 0, letter))
		return MESSAGE(arena, "limit.invitations", ARG_TEXT("address", address));
	return NULL;
}
