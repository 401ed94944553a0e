#include "table/commands/context.h"

#include "table/entry/lobby.h"
#include "table/entry/preferences.h"
#include "table/letters/brevity.h"
#include "table/letters/letters.h"
#include "table/parse/typed.h"

struct vocabulary context_seat_words(const struct command_context *context)
{
	struct vocabulary vocabulary = table_vocabulary(context->table, NULL);

	vocabulary.nicks = table_nicks(context->table, context->member);
	return vocabulary;
}

const struct message *context_read_seat(const struct command_context *context, const char *word,
					seat_t *seat)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = context_seat_words(context);

	*seat = vocabulary_seat(arena, &vocabulary, word);
	if (*seat)
		return NULL;

	struct argument players = nicks_in_brief(arena, vocabulary.nicks);

	if (context->table->row.seats &&
	    (vocabulary.seat_spellings.count || table_is_anonymous(context->table))) {
		players = seats_in_brief(arena, audience_up_to(context->table->row.seats));
		players.name = "nicks";
	}
	return MESSAGE(arena,
		       table_is_crowded(context->table) ? "refusal.no-seat-of-many"
							: "refusal.no-seat",
		       ARG_TEXT("word", typed_quote(arena, word)), players);
}

unsigned member_who(const struct member *member)
{
	static const unsigned by_role[] = {[ROLE_PLAYER] = WHO_PLAYER,
					   [ROLE_MASTER] = WHO_MASTER,
					   [ROLE_WATCHER] = WHO_WATCHER};

	return member ? by_role[member->role] : WHO_OUTSIDER;
}

struct attachments context_take_attachments(struct command_context *context)
{
	context->has_taken_attachments = true;
	return context->attachments;
}

const struct message *context_say(struct command_context *context, const struct message *message)
{
	PUSH(context->arena, context->answer->paragraphs, message);
	return NULL;
}

void context_enter(struct command_context *context, struct table *table, struct member *member)
{
	static const char *const answers[] = {[ROLE_PLAYER] = "answer.joined",
					      [ROLE_MASTER] = "welcome.master",
					      [ROLE_WATCHER] = "answer.watching"};
	struct arena *arena = context->arena;
	bool is_founder = member == table->members.items[0];
	bool is_waiting = audience_has(table->phase_info.waiting, member->seat);

	SAY(context,
	    is_founder     ? "answer.created"
	    : is_waiting   ? "answer.newcomer"
	    : member->seat ? "answer.seated"
			   : answers[member->role],
	    ARG_TEXT("name", table->row.name), ARG_TEXT("nick", member->nick),
	    ARG_MESSAGE("game", MESSAGE(arena, table->game->title)));
	if (member->role == ROLE_PLAYER && !member->seat)
		lobby_announce_player(table, member, context->person);
	if (member->role == ROLE_PLAYER)
		table_tell_masters_of_player(table, MESSAGE(arena, "subject.joined"));
	if (member->role == ROLE_MASTER && !is_founder)
		table_tell_masters(table, MESSAGE(arena, "subject.new-master"));
	if (context->member) {
		/* One who has a seat has had its turn mail. */
		if (!member->seat)
			lobby_welcome(table, member);
		return;
	}
	context->table = table;
	context->member = member;
	context->shows_position |= !member->seat;
	letter_add_master_seat(context->answer, table);
	if (!member->seat)
		letter_add_terms_of_talk(context->answer, table);
	if (preferences_notice(table, member))
		PUSH(arena, context->answer->footnotes, preferences_notice(table, member));
	if (member->role == ROLE_MASTER)
		PUSH_MESSAGE(arena, context->answer->footnotes,
			     table->state ? "master.hint" : "master.lobby-hint",
			     ARG_TEXT("name", table->row.name));
}
