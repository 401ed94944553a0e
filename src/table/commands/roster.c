/* A game master's commands for who is in the game. */
#include <string.h>

#include "model/address_list.h"
#include "store/games/applicants.h"
#include "table/commands/commands.h"
#include "table/entry/admission.h"
#include "table/entry/lobby.h"
#include "table/entry/newcomers.h"
#include "table/entry/nicks.h"
#include "table/entry/offers.h"
#include "table/entry/successors.h"
#include "table/letters/letters.h"
#include "table/parse/typed.h"

/* Reads that word as the address of someone who is to get a part. */
static const struct message *read_person(struct command_context *context,
					 const struct command *command, size_t index,
					 struct person **person)
{
	const char *address;
	const struct message *wrong = command_address(context->arena, command, index, &address);

	if (wrong)
		return wrong;
	*person = person_enrol(context->transaction->db, address);
	return (*person)->stopped
		       ? MESSAGE(context->arena, "refusal.stopped", ARG_TEXT("address", address))
		       : NULL;
}

static const struct message *read_player(struct command_context *context,
					 const struct command *command, struct member **player)
{
	seat_t seat;
	const struct message *wrong = context_read_seat(
		context, command->words.count ? command->words.items[0] : "", &seat);

	if (!wrong)
		*player = table_players(context->table).items[seat - 1];
	return wrong;
}

/* Reads the "as NICK" that may end a command after so many words. */
static const struct message *read_nick(struct command_context *context,
				       const struct command *command, size_t words,
				       const char **nick)
{
	*nick = NULL;
	if (command->words.count == words)
		return NULL;
	if (command->words.count != words + 2 || !text_equal(command->words.items[words], "as"))
		return command_misused(context->arena, command);
	*nick = command_word(context->arena, command, words + 1);
	return NULL;
}

static const struct message *read_addresses(struct command_context *context,
					    const struct command *command,
					    struct strings *addresses)
{
	*addresses = (struct strings){0};
	return *command->text ? address_list_read(context->arena, command->text, addresses)
			      : command_misused(context->arena, command);
}

/* A pasted list often names someone twice, or someone who is in. Those are passed over aloud. */
static const struct message *invite(struct command_context *context, const struct command *command)
{
	struct table *table = context->table;
	struct strings addresses;
	struct ids invited = {0};
	const struct message *wrong = read_addresses(context, command, &addresses);

	if (wrong || (table->state && (wrong = room_for_new_seat(table))))
		return wrong;
	FOR_EACH (address, addresses) {
		const struct person *person = person_enrol(context->transaction->db, *address);
		struct ids same =
			people_who_are_one(context->transaction->db, person->id, CONFIRMED_ALIASES);
		struct question terms = {.purpose = PURPOSE_INVITATION,
					 .nick = nick_suggest(table, *address)};

		if (ids_contain(invited, person->id))
			wrong = MESSAGE(context->arena, "invitation.twice",
					ARG_TEXT("address", *address));
		else if (person->stopped)
			wrong = MESSAGE(context->arena, "refusal.stopped",
					ARG_TEXT("address", *address));
		else
			wrong = admission_as_player(table, person, NULL);
		if (wrong) {
			SAY(context, "invitation.not-sent", ARG_TEXT("address", *address),
			    ARG_MESSAGE("reason", wrong));
			continue;
		}
		if ((wrong = offer_part(table, context->person, person, terms)))
			return invited.count ? MESSAGE(context->arena, "invitation.too-many",
						       ARG_MESSAGE("reason", wrong),
						       ARG_NUMBER("n", address - addresses.items))
					     : wrong;
		SAY(context, "answer.invited", ARG_TEXT("address", *address));
		FOR_EACH (id, same)
			PUSH(context->arena, invited, *id);
	}
	return invited.count ? NULL : wrong;
}

static const struct message *uninvite(struct command_context *context,
				      const struct command *command)
{
	struct db *db = context->transaction->db;
	int64_t game_id = context->table->row.id;
	struct questions offers = offers_of_game(db, game_id);
	struct applicants applicants = applicants_of_game(db, game_id);
	struct strings addresses;
	const struct message *wrong = read_addresses(context, command, &addresses);

	if (wrong)
		return wrong;
	FOR_EACH (address, addresses) {
		const struct person *person = person_enrol(db, *address);
		struct ids same = people_who_are_one(db, person->id, CONFIRMED_ALIASES);
		const char *done = NULL;

		FOR_EACH (offer, offers) {
			if (ids_contain(same, offer->person_id)) {
				question_set_state(db, offer->id, QUESTION_WITHDRAWN);
				done = "answer.uninvited";
			}
		}
		FOR_EACH (applicant, applicants) {
			if (ids_contain(same, applicant->person_id)) {
				applicant_remove(db, game_id, applicant->person_id);
				done = done ? done : "answer.turned-away";
			}
		}
		if (!done)
			return MESSAGE(context->arena, "refusal.not-invited",
				       ARG_TEXT("address", *address));
		SAY(context, done, ARG_TEXT("address", *address));
	}
	return NULL;
}

/* By address, or by the nickname that they asked for if nobody else did. */
static const struct applicant *find_applicant(struct command_context *context, const char *word)
{
	struct arena *arena = context->arena;
	struct applicants applicants =
		applicants_of_game(context->transaction->db, context->table->row.id);
	const struct applicant *found = NULL;

	FOR_EACH (applicant, applicants) {
		if (text_equal(applicant->address, word))
			return applicant;
		if (strchr(word, '@')
			    ? !addresses_share_mailbox(context->transaction->db, word,
						       applicant->address)
			    : !applicant->nick ||
				      !text_equal(text_lower(arena, applicant->nick), word))
			continue;
		if (found)
			return NULL;
		found = applicant;
	}
	return found;
}

/* That a person or a nickname is taken for one seat, and refused for others, would tell whose it
 * was. */
static const struct message *check_tells_no_name(const struct command_context *context,
						 const struct person *person, const char *nick)
{
	if (!table_hides_names(context->table, context->member))
		return NULL;

	struct members parts =
		person ? admission_parts_of(context->table, person) : (struct members){0};

	FOR_EACH (part, parts)
		if ((*part)->seat)
			return MESSAGE(context->arena, "anonymous.has-played",
				       ARG_TEXT("address", person->address));
	return nick ? nick_check(context->table, nick, NULL) : NULL;
}

static const struct message *hand_over(struct command_context *context, struct member *holder,
				       struct person *person, const char *nick)
{
	struct member *newcomer;
	const struct message *wrong = check_tells_no_name(context, person, nick);

	if (!wrong)
		wrong = seat_hand_over(context->table, holder, person, nick, &newcomer);
	return wrong ? wrong : SAY(context, "answer.replaced", ARG_SEAT("seat", holder->seat));
}

static const struct message *admit_to_vacancy(struct command_context *context,
					      struct person *person, const char *nick)
{
	audience_t vacant = context->table->row.stage == STAGE_RUNNING
				    ? seats_wanting_players(context->table)
				    : AUDIENCE_NONE;

	if (audience_size(vacant) != 1)
		return MESSAGE(context->arena, "refusal.which-seat",
			       ARG_TEXT("address", person->address), ARG_TEXT("nick", nick));
	return hand_over(context, table_seat(context->table, audience_first_seat(vacant)), person,
			 nick);
}

/* The seat that this person has left, if they ask for its nickname; or NULL. */
static struct member *former_seat(const struct table *table, const struct person *person,
				  const char *nick)
{
	struct members parts = admission_parts_of(table, person);

	FOR_EACH (part, parts)
		if ((*part)->standing == STANDING_RESIGNED &&
		    text_equal(text_lower(table->arena, (*part)->nick),
			       text_lower(table->arena, nick)))
			return *part;
	return NULL;
}

static const struct message *admit(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	const char *word = text_lower(arena, command_word(arena, command, 0)), *nick;
	const struct message *wrong = read_nick(context, command, 1, &nick);

	if (wrong || (strchr(word, '@') && (wrong = command_address(arena, command, 0, &word))))
		return wrong;

	const struct applicant *applicant = find_applicant(context, word);
	struct person *person =
		applicant ? person_load(context->transaction->db, applicant->person_id) : NULL;
	struct member *member;
	/* The operator vouches for an address, as in `turnpost new`. */
	bool is_vouched = context->by_operator && nick && strchr(word, '@') && !applicant &&
			  table_takes_players(table);

	if (is_vouched && (wrong = read_person(context, command, 0, &person)))
		return wrong;
	if (!person)
		return MESSAGE(arena, "refusal.no-applicant",
			       ARG_TEXT("word", typed_quote(arena, word)));
	if (nick && applicant && !applicant->nick)
		return MESSAGE(arena, "refusal.only-watches", ARG_TEXT("address", person->address));
	if (applicant && !nick)
		nick = applicant->nick;
	if (nick && !table_takes_players(table))
		return admit_to_vacancy(context, person, nick);
	if (nick && (member = former_seat(table, person, nick)))
		return hand_over(context, member, person, nick);
	wrong = nick ? lobby_join(table, person, nick, &member)
		     : lobby_add_watcher(table, person, &member);
	if (wrong)
		return wrong;
	if (member->seat)
		return SAY(context, "answer.admitted-to-seat", ARG_SEAT("seat", member->seat),
			   ARG_TEXT("address", person->address));
	if (nick)
		lobby_announce_player(table, member, person);
	lobby_welcome_ranking(table, member, nick && applicant ? applicant->typed_ranking : NULL);
	return SAY(context, "answer.admitted", ARG_TEXT("address", person->address));
}

static const struct message *add_master(struct command_context *context,
					const struct command *command)
{
	struct table *table = context->table;
	struct person *person;
	struct member *master;
	const struct message *wrong = read_person(context, command, 0, &person);

	if (wrong)
		return wrong;
	/* Otherwise a playing master could name a second address of their own, and see all. */
	if (table_has_had_seat(table, context->person->id))
		return MESSAGE(context->arena, "refusal.blind");
	if (context->by_operator) {
		if ((wrong = lobby_add_master(table, person, &master)))
			return wrong;
		lobby_welcome(table, master);
		return SAY(context, "answer.master", ARG_TEXT("address", person->address));
	}
	if ((wrong = admission_as_master(table, person)) ||
	    (wrong = offer_part(table, context->person, person,
				(struct question){.purpose = PURPOSE_MASTER})))
		return wrong;
	return SAY(context, "answer.master-asked", ARG_TEXT("address", person->address));
}

static const struct message *offer_seat(struct command_context *context, struct member *holder,
					const struct person *person, struct question terms)
{
	struct table *table = context->table;
	const struct message *wrong = check_tells_no_name(context, person, terms.nick);

	terms.holder_id = holder->id;
	if (wrong || (wrong = admission_as_player(table, person, holder)) ||
	    (wrong = room_for_successor(table, holder)) ||
	    (wrong = nick_check(table, terms.nick, holder)) ||
	    (wrong = offer_part(table, context->person, person, terms)))
		return wrong;
	/* The backup may have brought back a player who had gone, and `resume` mails them. */
	if (table->row.awaits_review && holder->standing == STANDING_ACTIVE)
		lobby_remove(table, holder);
	SAY(context, "answer.seat-offered", ARG_TEXT("address", person->address));
	if (member_reads_mail(holder) && !seat_check_release(table, context->member, holder))
		SAY(context, "answer.holder-stays",
		    table_hides_names(table, context->member) ? ARG_NUMBER("nick", holder->seat)
							      : ARG_TEXT("nick", holder->nick));
	return NULL;
}

static const struct message *replace(struct command_context *context, const struct command *command)
{
	struct member *holder;
	struct person *person = NULL;
	const char *nick;
	const struct message *wrong = read_player(context, command, &holder);

	if (wrong || (wrong = read_nick(context, command, 2, &nick)) ||
	    (wrong = seat_check_release(context->table, context->member, holder)) ||
	    (!text_equal(command->words.items[1], "bot") &&
	     (wrong = read_person(context, command, 1, &person))))
		return wrong;

	const struct applicant *applicant =
		person ? find_applicant(context, person->address) : NULL;

	/* To have asked for a seat is to have said yes. */
	if (applicant && applicant->nick && applicant->person_id == person->id)
		return hand_over(context, holder, person, nick ? nick : applicant->nick);
	if (!person || context->by_operator)
		return hand_over(context, holder, person, nick);
	return offer_seat(
		context, holder, person,
		(struct question){.purpose = PURPOSE_REPLACE,
				  .nick = nick ? nick
					       : nick_suggest(context->table, person->address)});
}

static const struct message *readdress(struct command_context *context,
				       const struct command *command)
{
	struct table *table = context->table;
	struct member *holder, *moved;
	struct person *person;
	const struct message *wrong = read_player(context, command, &holder);

	if (wrong || (wrong = seat_check_release(table, context->member, holder)) ||
	    (wrong = read_person(context, command, 1, &person)))
		return wrong;
	if (table->row.stage == STAGE_OVER)
		return MESSAGE(context->arena, "refusal.over");
	if (table_hides_names(table, context->member))
		return MESSAGE(context->arena, "anonymous.not-for-blind");
	if (!holder->person_id)
		return MESSAGE(context->arena, "refusal.bot-has-no-address",
			       ARG_TEXT("nick", holder->nick));
	if (holder->person_id == person->id && holder->standing == STANDING_ACTIVE)
		return MESSAGE(context->arena, "lobby.already-in",
			       ARG_TEXT("address", person->address),
			       ARG_TEXT("name", table->row.name));
	if (!context->by_operator)
		return offer_seat(
			context, holder, person,
			(struct question){.purpose = PURPOSE_READDRESS, .nick = holder->nick});
	if ((wrong = seat_readdress(table, holder, person, &moved)))
		return wrong;
	if (!moved->seat)
		lobby_welcome(table, moved);
	return SAY(context, "answer.readdressed", ARG_TEXT("nick", moved->nick),
		   ARG_TEXT("address", person->address));
}

/* An address stands for all its parts in the game, and a nickname for the seat alone. */
static const struct message *read_parts(struct command_context *context,
					const struct command *command, struct members *parts)
{
	struct db *db = context->transaction->db;
	const char *address;
	const struct message *wrong;
	struct member *player;

	if (!strchr(command->words.items[0] + 1, '@')) {
		if (!(wrong = read_player(context, command, &player)))
			PUSH(context->arena, *parts, player);
		return wrong;
	}
	if ((wrong = command_address(context->arena, command, 0, &address)))
		return wrong;

	const struct person *person = person_find(db, address);

	FOR_EACH (member, context->table->members)
		if (person && (*member)->person_id == person->id && member_reads_mail(*member))
			PUSH(context->arena, *parts, *member);
	FOR_EACH (member, context->table->members)
		if (person && (*member)->person_id == person->id && (*member)->seat &&
		    table_hides_names(context->table, context->member))
			return MESSAGE(context->arena, "anonymous.name-the-seat");
	return parts->count
		       ? NULL
		       : MESSAGE(context->arena, "refusal.not-in", ARG_TEXT("address", address));
}

static const struct message *remove_member(struct command_context *context,
					   const struct command *command)
{
	struct table *table = context->table;
	struct members parts = {0};
	const struct message *wrong = read_parts(context, command, &parts);
	const char *word = typed_quote(context->arena, command_word(context->arena, command, 0));

	if (wrong)
		return wrong;
	FOR_EACH (part, parts) {
		if ((*part)->standing != STANDING_ACTIVE)
			return MESSAGE(context->arena, "refusal.not-in", ARG_TEXT("address", word));
		if ((*part)->seat && (wrong = seat_check_release(table, context->member, *part)))
			return wrong;
		lobby_remove(table, *part);
	}
	if (!table_first_master(table))
		return MESSAGE(context->arena, "refusal.last-master");
	SAY(context, "answer.removed", ARG_TEXT("address", word));
	return table->row.stage == STAGE_OVER ? NULL : context_say(context, table_roll_call(table));
}

const struct command_spec roster_commands[] = {
	{"invite", WHO_MASTER, NEEDS_ENTRY | TAKES_LIST, 0, SIZE_MAX, "invite ADDRESS...",
	 "help.invite", invite},
	{"uninvite", WHO_MASTER, BEFORE_REVIEW | TAKES_LIST, 0, SIZE_MAX, "uninvite ADDRESS...",
	 "help.uninvite", uninvite},
	{"admit", WHO_MASTER, BEFORE_REVIEW, 1, 3, "admit ADDRESS [as NICK]", "help.admit", admit},
	{"master", WHO_MASTER, 0, 1, 1, "master ADDRESS", "help.master", add_master},
	{"replace", WHO_MASTER, NEEDS_RUNNING | BEFORE_REVIEW, 2, 4,
	 "replace SEAT ADDRESS|bot [as NICK]", "help.replace", replace},
	{"readdress", WHO_MASTER, BEFORE_REVIEW, 2, 2, "readdress SEAT ADDRESS", "help.readdress",
	 readdress},
	{"remove", WHO_MASTER, BEFORE_REVIEW, 1, 1, "remove NICK|ADDRESS", "help.remove",
	 remove_member},
	{0},
};
