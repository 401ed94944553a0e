/*
 * Forming, joining and leaving alliances. Every answer rests on the alliances that the asker is in
 * or is invited to, so none can tell of any other.
 */
#include <glib.h>
#include <string.h>

#include "table/commands/commands.h"
#include "table/core/talk_channels.h"
#include "table/parse/talk/alliance_line.h"
#include "table/parse/talk/courtesy.h"
#include "table/parse/talk/draft_words.h"
#include "table/parse/typed.h"
#include "table/talk/posting.h"

#define LONGEST_NAME 30
#define MOST_ALLIANCES_OF_A_SEAT 20

/* One command being carried out. */
struct dealing {
	struct command_context *context;
	struct arena *arena;
	struct table *table;
	seat_t own; /* 0 for a game master */
	struct alliance_line line;
	struct alliances known;
	struct alliance *alliance; /* that it names */
	audience_t seats;          /* that it names */
};

static const struct message *about(const struct dealing *dealing, const char *id, audience_t seats)
{
	struct arena *arena = dealing->arena;

	return MESSAGE(arena, id, ARG_MESSAGE("alliance", alliance_label(arena, dealing->alliance)),
		       player_argument(dealing->table, "nick", dealing->context->member),
		       ARG_SEATS("seats", seats));
}

static audience_t present(const struct dealing *dealing)
{
	return alliance_channel(dealing->table, dealing->alliance).audience;
}

/* It has no speaker, so the one who caused it is mailed the thread too, and can reply in it. */
static void tell_members(const struct dealing *dealing, const char *id, audience_t seats)
{
	struct talk_channel channel = alliance_channel(dealing->table, dealing->alliance);

	if (!audience_is_empty(channel.audience))
		table_post_notice(dealing->table, NULL,
				  &(struct conversation){CONVERSATION_CHANNEL, channel.conversation,
							 channel.label,
							 .readers = {channel.audience}},
				  about(dealing, id, seats));
}

static void admit(const struct dealing *dealing, audience_t seats)
{
	struct alliance *alliance = dealing->alliance;

	talk_channels_note_joining(dealing->table, seats, alliance->members);
	alliance->members = audience_union(alliance->members, seats);
	alliance->invited = audience_minus(alliance->invited, seats);
}

static void release(const struct dealing *dealing, audience_t seats)
{
	struct alliance *alliance = dealing->alliance;

	talk_channels_note_leaving(dealing->table, audience_common(seats, alliance->members));
	alliance->members = audience_minus(alliance->members, seats);
	alliance->invited = audience_is_empty(alliance->members)
				    ? AUDIENCE_NONE
				    : audience_minus(alliance->invited, seats);
}

/* An invitation is private talk, and the game's rules for that hold for it. */
static const struct message *find_exchange(const struct dealing *dealing, seat_t other,
					   struct conversation *exchange)
{
	const char *name = conversation_private_name(
		dealing->arena, audience_with(AUDIENCE_OF(dealing->own), other));

	return conversation_find(dealing->table, dealing->context->member, name, exchange) &&
			       !audience_is_empty(exchange->readers.audience)
		       ? NULL
		       : exchange->who_reads;
}

static const struct message *send_invitations(const struct dealing *dealing)
{
	struct arena *arena = dealing->arena;
	const struct message *invitation = about(dealing, "alliance.invitation", present(dealing));

	FOR_EACH_SEAT_IN (seat, dealing->seats) {
		struct conversation exchange;
		const struct message *wrong = find_exchange(dealing, seat, &exchange);

		if (wrong)
			return wrong;
		table_post_notice(dealing->table, dealing->context->member, &exchange, invitation);
	}
	dealing->alliance->invited = audience_union(dealing->alliance->invited, dealing->seats);
	tell_members(dealing, "alliance.invited", dealing->seats);
	return SAY(dealing->context, "alliance.answer.invited", ARG_SEATS("seats", dealing->seats),
		   ARG_MESSAGE("alliance", alliance_label(arena, dealing->alliance)));
}

static const struct message *bring_in(struct dealing *dealing)
{
	const struct alliance *alliance = dealing->alliance;
	audience_t already = audience_common(
		dealing->seats, audience_union(alliance->members,
					       dealing->own ? alliance->invited : AUDIENCE_NONE));
	audience_t out = audience_common(dealing->seats, dealing->table->phase_info.out);

	if (!audience_is_empty(already))
		return about(dealing, "alliance.refusal.already", already);
	if (!audience_is_empty(out))
		return about(dealing, "alliance.refusal.out", out);
	if (dealing->own)
		return send_invitations(dealing);
	admit(dealing, dealing->seats);
	tell_members(dealing, "alliance.placed", dealing->seats);
	return context_say(dealing->context,
			   about(dealing, "alliance.answer.members", present(dealing)));
}

static bool is_plain_text(const char *name)
{
	for (const char *at = name; *at; at = g_utf8_next_char(at))
		if (!g_unichar_isprint(g_utf8_get_char(at)) || strchr("@[]", *at))
			return false;
	return g_utf8_strlen(name, -1) <= LONGEST_NAME;
}

/* Its name sends a draft to it, so "yes" or "thanks" would send what was not meant to go. */
static const struct message *check_name(const struct dealing *dealing)
{
	struct arena *arena = dealing->arena;
	const char *name = dealing->line.name, *key = alliance_name_key(arena, name);
	struct vocabulary vocabulary = table_vocabulary(dealing->table, NULL);
	struct reader_state reader = {arena, dealing->context->commands, &vocabulary, WHO_PLAYER,
				      &dealing->context->transaction->service->limits};

	if (!*key || !is_plain_text(name))
		return MESSAGE(arena, "alliance.refusal.bad-name",
			       ARG_NUMBER("most", LONGEST_NAME));
	if (draft_word_read(&reader, (struct strings){0}, text_format(arena, "yes %s", key)) ||
	    draft_word_read(&reader, (struct strings){0}, name) ||
	    (text_is_courtesy(&reader, name) && courtesy_is_thanks(arena, name)) ||
	    vocabulary_seat(arena, &vocabulary, key) ||
	    vocabulary_reserves(arena, &vocabulary, key))
		return MESSAGE(arena, "alliance.refusal.reserved-name", ARG_TEXT("name", name));
	return NULL;
}

static const struct message *check_room(const struct dealing *dealing)
{
	int count = 0;

	FOR_EACH (alliance, dealing->known)
		count += audience_has(alliance->members, dealing->own);
	if (count >= MOST_ALLIANCES_OF_A_SEAT)
		return MESSAGE(dealing->arena, "alliance.refusal.too-many",
			       ARG_NUMBER("most", MOST_ALLIANCES_OF_A_SEAT));
	return dealing->own ? find_exchange(dealing, dealing->own, &(struct conversation){0})
			    : NULL;
}

/* It is stored as text, so a seat's name is in the game's language and not in its player's. */
static const char *founders_name(const struct dealing *dealing)
{
	if (!table_is_anonymous(dealing->table))
		return dealing->context->member->nick;

	const struct language *own =
		language_use(language_find(facts_get(&dealing->table->settings, "language")));
	const char *name = player_label(dealing->table, dealing->context->member, NULL);

	language_use(own);
	return name;
}

static const struct message *form(struct dealing *dealing)
{
	struct arena *arena = dealing->arena;
	const struct message *wrong = check_name(dealing);

	if (wrong || (wrong = check_room(dealing)))
		return wrong;
	dealing->alliance = NEW(arena, struct alliance);
	*dealing->alliance =
		(struct alliance){alliance_conversation(arena, dealing->own, dealing->line.name),
				  dealing->line.name, dealing->own ? founders_name(dealing) : NULL};
	if (!alliance_add(dealing->context->transaction->db, dealing->table->row.id,
			  dealing->alliance))
		return MESSAGE(arena, "alliance.refusal.name-used",
			       ARG_TEXT("name", dealing->line.name));
	if (!dealing->own)
		return bring_in(dealing);
	admit(dealing, AUDIENCE_OF(dealing->own));
	tell_members(dealing, "alliance.formed", AUDIENCE_NONE);
	context_say(dealing->context, about(dealing, "alliance.answer.formed", AUDIENCE_NONE));
	audience_remove(&dealing->seats, dealing->own);
	return audience_is_empty(dealing->seats) ? NULL : bring_in(dealing);
}

static const struct message *join(struct dealing *dealing)
{
	const struct message *wrong = check_room(dealing);

	if (wrong)
		return wrong;
	admit(dealing, AUDIENCE_OF(dealing->own));
	tell_members(dealing, "alliance.joined", AUDIENCE_NONE);
	return context_say(dealing->context,
			   about(dealing, "alliance.answer.joined", present(dealing)));
}

static const struct message *withdraw(struct dealing *dealing)
{
	bool declines = dealing->line.verb == ALLIANCE_DECLINE;

	release(dealing, AUDIENCE_OF(dealing->own));
	tell_members(dealing, declines ? "alliance.declined" : "alliance.left", AUDIENCE_NONE);
	return context_say(dealing->context,
			   about(dealing,
				 declines ? "alliance.answer.declined" : "alliance.answer.left",
				 AUDIENCE_NONE));
}

/* A player can only take an invitation back. */
static const struct message *remove_seats(struct dealing *dealing)
{
	const struct alliance *alliance = dealing->alliance;
	audience_t strangers = audience_minus(
		dealing->seats, audience_union(alliance->invited,
					       dealing->own ? AUDIENCE_NONE : alliance->members));
	const char *news = dealing->own ? "alliance.uninvited" : "alliance.removed";

	if (!audience_is_empty(strangers))
		return about(dealing,
			     dealing->own ? "alliance.refusal.not-invited"
					  : "alliance.refusal.not-in",
			     strangers);
	tell_members(dealing, news, dealing->seats);
	release(dealing, dealing->seats);
	return context_say(dealing->context, about(dealing, news, dealing->seats));
}

static const struct message *dissolve(struct dealing *dealing)
{
	tell_members(dealing, "alliance.dissolved", AUDIENCE_NONE);
	release(dealing, dealing->alliance->members);
	return context_say(dealing->context, about(dealing, "alliance.dissolved", AUDIENCE_NONE));
}

static const struct message *usage(const struct dealing *dealing)
{
	return MESSAGE(dealing->arena, !dealing->own ? "alliance.usage.master"
				       : players_form_alliances(dealing->table)
					       ? "alliance.usage.player"
					       : "alliance.usage.member");
}

/* One who is invited is not shown who has come and gone since. */
static const struct message *list(struct dealing *dealing)
{
	FOR_EACH (alliance, dealing->known) {
		dealing->alliance = alliance;
		if (audience_has(alliance->invited, dealing->own)) {
			context_say(dealing->context,
				    about(dealing, "alliance.answer.invitation", AUDIENCE_NONE));
			continue;
		}

		const struct message *members =
			about(dealing, "alliance.answer.members", present(dealing));

		if (audience_is_empty(alliance->invited))
			context_say(dealing->context, members);
		else
			SAY(dealing->context, "alliance.answer.with-invited",
			    ARG_MESSAGE("members", members), ARG_SEATS("seats", alliance->invited));
	}
	if (!dealing->known.count)
		SAY(dealing->context, "alliance.answer.none");
	dealing->alliance = NULL;
	return context_say(dealing->context, usage(dealing));
}

enum {
	OF_MEMBER = 1 << 0,  /* it names an alliance that the player is in */
	OF_INVITED = 1 << 1, /* or one that they are invited to */
	NAMES_SEATS = 1 << 2,
	RECRUITS = 1 << 3, /* so players need the option's leave */
};

static const struct action {
	unsigned who, traits;
	const struct message *(*run)(struct dealing *dealing);
} actions[] = {
	[ALLIANCE_NEW] = {WHO_PLAYER | WHO_MASTER, NAMES_SEATS | RECRUITS, form},
	[ALLIANCE_INVITE] = {WHO_PLAYER | WHO_MASTER, OF_MEMBER | NAMES_SEATS | RECRUITS, bring_in},
	[ALLIANCE_JOIN] = {WHO_PLAYER, OF_INVITED | RECRUITS, join},
	[ALLIANCE_DECLINE] = {WHO_PLAYER, OF_INVITED, withdraw},
	[ALLIANCE_LEAVE] = {WHO_PLAYER, OF_MEMBER, withdraw},
	[ALLIANCE_REMOVE] = {WHO_PLAYER | WHO_MASTER, OF_MEMBER | NAMES_SEATS, remove_seats},
	[ALLIANCE_DISSOLVE] = {WHO_MASTER, OF_MEMBER, dissolve},
	[ALLIANCE_LIST] = {WHO_PLAYER | WHO_MASTER, 0, list},
	[ALLIANCE_MISWRITTEN] = {0},
};

/* With no name, it is the one in whose thread the command came, or else a player's only one. */
static enum naming naming_of(const struct dealing *dealing, const struct alliance *alliance)
{
	if (*dealing->line.name)
		return alliance_naming(dealing->arena, alliance, dealing->line.name);
	return text_equal(alliance->conversation, dealing->context->thread.conversation)
		       ? NAMED_IN_FULL
	       : dealing->own ? NAMED_IN_SHORT
			      : NOT_NAMED;
}

static const struct message *find_alliance(struct dealing *dealing, bool among_invitations)
{
	struct arena *arena = dealing->arena;
	enum naming best = NAMED_IN_SHORT;
	struct messages fitting = {0};

	FOR_EACH (alliance, dealing->known) {
		enum naming naming = naming_of(dealing, alliance);

		if (audience_has(alliance->invited, dealing->own) != among_invitations ||
		    naming < best)
			continue;
		if (naming > best)
			fitting = (struct messages){0};
		best = naming;
		dealing->alliance = alliance;
		PUSH(arena, fitting, alliance_label(arena, alliance));
	}
	if (fitting.count > 1)
		return MESSAGE(arena, "alliance.refusal.which", ARG_LIST("alliances", fitting));
	if (fitting.count)
		return NULL;
	return MESSAGE(arena, among_invitations ? "alliance.refusal.no-invitation"
						: "alliance.refusal.unknown");
}

static const struct message *read_seats(struct dealing *dealing, const struct action *action)
{
	bool may_have_none = dealing->own && dealing->line.verb == ALLIANCE_NEW;

	if (action->traits & NAMES_SEATS ? !dealing->line.seats.count && !may_have_none
					 : dealing->line.seats.count > 0)
		return usage(dealing);
	FOR_EACH (word, dealing->line.seats) {
		seat_t seat;
		const struct message *wrong = context_read_seat(dealing->context, *word, &seat);

		if (wrong)
			return wrong;
		audience_add(&dealing->seats, seat);
	}
	return NULL;
}

static const struct message *check_standing(const struct dealing *dealing,
					    const struct action *action)
{
	struct arena *arena = dealing->arena;

	if (!(action->who & member_who(dealing->context->member)))
		return usage(dealing);
	if (!dealing->own)
		return NULL;
	if (audience_has(dealing->table->phase_info.out, dealing->own))
		return MESSAGE(arena, "alliance.refusal.out", ARG_SEAT("seats", dealing->own));
	if ((action->traits & RECRUITS) && !players_form_alliances(dealing->table))
		return MESSAGE(arena, "alliance.refusal.masters-only");
	return NULL;
}

static const struct message *deal(struct dealing *dealing)
{
	const struct action *action = &actions[dealing->line.verb];
	const struct message *wrong = check_standing(dealing, action);

	if (wrong || (wrong = read_seats(dealing, action)))
		return wrong;
	if ((action->traits & (OF_MEMBER | OF_INVITED)) &&
	    (wrong = find_alliance(dealing, action->traits & OF_INVITED)))
		return wrong;
	if (dealing->own && dealing->alliance && !dealing->alliance->founder &&
	    (action->traits & NAMES_SEATS))
		return about(dealing, "alliance.refusal.masters-own", AUDIENCE_NONE);
	if (!(wrong = action->run(dealing)) && dealing->alliance)
		alliance_save(dealing->context->transaction->db, dealing->table->row.id,
			      dealing->alliance);
	return wrong;
}

static const struct message *run(struct command_context *context, const struct command *command)
{
	struct dealing dealing = {context, context->arena, context->table, context->member->seat,
				  .known = alliances_known_to(context->table, context->member)};
	const struct message *wrong =
		alliance_line_read(context->arena, command->typed, &dealing.line) ? deal(&dealing)
										  : usage(&dealing);

	return wrong ? typed_refusal(context->arena, command->typed, wrong) : NULL;
}

const struct command_spec alliance_commands[] = {
	{"alliance", WHO_PLAYER, NEEDS_RUNNING, 0, SIZE_MAX, "alliance", "help.alliance", run,
	 .claims = line_is_about_alliance, .setting = ALLIANCES_SETTING},
	{"alliance", WHO_MASTER, NEEDS_RUNNING | NEEDS_SIGHT, 0, SIZE_MAX,
	 "alliance new NAME: ann, bob", "help.masters-alliance", run,
	 .claims = line_is_about_alliance, .setting = ALLIANCES_SETTING},
	{0},
};
