#include "table/entry/lobby.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "games/registry.h"
#include "store/games/applicants.h"
#include "store/mail/outbox.h"
#include "store/people/questions.h"
#include "table/core/editions.h"
#include "table/engines/runs.h"
#include "table/entry/admission.h"
#include "table/entry/newcomers.h"
#include "table/entry/nicks.h"
#include "table/entry/preferences.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/parse/typed.h"
#include "table/play/game_options.h"
#include "table/play/phases.h"

#define MAX_NAME 40
#define UID_BYTES 12

/* A game's name goes into List-Id and into links. */
static bool is_game_name(const char *name)
{
	for (const char *at = name; *at; at++)
		if (!g_ascii_isalnum(*at) && (at == name || !strchr("-_", *at)))
			return false;
	return *name && strlen(name) <= MAX_NAME;
}

static const struct message *create(struct transaction *transaction, const struct game *game,
				    const char *name, struct strings options, struct facts former,
				    struct person *master, struct table **table)
{
	struct arena *arena = transaction->arena;
	unsigned char uid[UID_BYTES];

	if (!is_game_name(name))
		return MESSAGE(arena, "lobby.bad-name", ARG_TEXT("name", name),
			       ARG_NUMBER("n", MAX_NAME));
	randombytes_buf(uid, sizeof uid);

	struct game_row row = {.uid = text_hex(arena, uid, sizeof uid),
			       .name = name,
			       .kind = game->id,
			       .rules_version = game->rules_version};
	const struct message *wrong = game_options_read(arena, game, options, former, &row);
	struct facts own;

	if (wrong || (wrong = facts_read(arena, row.options, &own)) ||
	    (wrong = engine_option_check(transaction, game, &own)))
		return wrong;
	row.id = game_row_add(transaction->db, &row);
	if (row.id && game->script)
		game_save_setup(arena, transaction->db, game, &row);
	*table = table_open(transaction, row.id);
	if (!*table)
		return MESSAGE(arena, "lobby.name-taken", ARG_TEXT("name", name));
	lobby_add_member(*table, master, ROLE_MASTER, NULL);
	return NULL;
}

const struct message *lobby_create(struct transaction *transaction, const char *kind,
				   const char *name, struct strings options, struct person *master,
				   struct table **table)
{
	const struct game *game = game_find(text_lower(transaction->arena, kind));

	return game ? create(transaction, game, name, options, (struct facts){0}, master, table)
		    : game_unknown(transaction->arena, kind);
}

const struct message *lobby_create_like(const struct table *model, const char *name,
					struct person *master, struct table **table)
{
	struct strings none = {0};
	struct facts options = model->setup.options;
	const struct message *wrong;
	const struct game *newest = model->game->script
					    ? edition_newest(model->arena, model->game,
							     model->row.seats, &options, &wrong)
					    : NULL;

	return create(model->transaction, newest ? newest : model->game, name, none,
		      game_options_except(model, none), master, table);
}

static bool runs_a_game(struct transaction *transaction, const struct person *person)
{
	struct game_entries entries = games_of_person(transaction->db, person->id);

	FOR_EACH (entry, entries)
		if (entry->role == ROLE_MASTER)
			return true;
	return false;
}

const char *lobby_creator_named(struct transaction *transaction, const char *address)
{
	const struct service *service = transaction->service;

	FOR_EACH (creator, service->creators) {
		const char *named = text_equal(*creator, "masters") ? service->address : *creator;

		if (*named != '@' && strchr(named, '@') &&
		    addresses_share_mailbox(transaction->db, named, address))
			return named;
	}
	return NULL;
}

bool lobby_may_create(struct transaction *transaction, const struct person *person)
{
	struct strings creators = transaction->service->creators;

	return lobby_creator_named(transaction, person->address) ||
	       strings_contain(creators, "anyone") ||
	       strings_contain(creators, strrchr(person->address, '@')) ||
	       (strings_contain(creators, "masters") && runs_a_game(transaction, person));
}

static void settle_requests(struct table *table, const struct person *person, enum role role)
{
	struct db *db = table->transaction->db;
	struct applicants applicants = applicants_of_game(db, table->row.id);
	struct questions offers =
		role == ROLE_PLAYER ? offers_of_game(db, table->row.id) : (struct questions){0};
	struct ids same = offers.count ? people_who_are_one(db, person->id, CONFIRMED_ALIASES)
				       : (struct ids){0};

	FOR_EACH (applicant, applicants)
		if (applicant->person_id == person->id &&
		    (role != ROLE_WATCHER || applicant->role == role))
			applicant_remove(db, table->row.id, person->id);
	FOR_EACH (offer, offers)
		if (ids_contain(same, offer->person_id))
			question_set_state(db, offer->id, QUESTION_ACCEPTED);
}

struct member *lobby_add_member(struct table *table, struct person *person, enum role role,
				const char *nick)
{
	struct member *member = NEW(table->arena, struct member);

	*member = (struct member){.role = role,
				  .nick = nick,
				  .told_through = table->row.event_count,
				  .came_after_event = table->row.event_count,
				  .came_after_entry = table->row.record_length};
	if (person) {
		member->person_id = person->id;
		member->zone = person->zone;
		person_set_stopped(table->transaction->db, person, false);
		settle_requests(table, person, role);
	}
	member_add(table->transaction->db, table->row.id, member);
	PUSH(table->arena, table->members, member);
	table->changed = true;
	return member;
}

const struct message *lobby_join(struct table *table, struct person *person, const char *nick,
				 struct member **player)
{
	const struct message *wrong = room_for_new_seat(table);

	if (wrong || (wrong = admission_as_player(table, person, NULL)) ||
	    (wrong = nick_check(table, nick, NULL)))
		return wrong;
	*player = lobby_add_member(table, person, ROLE_PLAYER, nick);
	if (table->state)
		newcomer_seat(table, *player, person);
	return NULL;
}

const struct message *lobby_add_bot(struct table *table, struct member **bot)
{
	const struct message *wrong = room_for_new_seat(table);

	if (!wrong)
		*bot = lobby_add_member(table, NULL, ROLE_PLAYER, nick_suggest(table, NULL));
	return wrong;
}

const struct message *lobby_add_watcher(struct table *table, struct person *person,
					struct member **watcher)
{
	const struct message *wrong = admission_as_watcher(table, person);

	if (wrong)
		return wrong;
	*watcher = lobby_add_member(table, person, ROLE_WATCHER, NULL);
	ANNOUNCE(table, AUDIENCE_MASTERS, "event.watching", ARG_TEXT("address", person->address));
	return NULL;
}

const struct message *lobby_add_master(struct table *table, struct person *person,
				       struct member **master)
{
	const struct message *wrong = admission_as_master(table, person);

	if (wrong)
		return wrong;
	*master = lobby_add_member(table, person, ROLE_MASTER, NULL);
	if (table->row.stage == STAGE_RUNNING)
		table_record_intervention(table, "master", NULL);
	ANNOUNCE(table, AUDIENCE_ALL, "event.master-added");
	return NULL;
}

void lobby_announce_player(struct table *table, struct member *player, const struct person *person)
{
	ANNOUNCE(table, table_audience_of_entries(table), "event.joined",
		 ARG_TEXT("nick", player->nick));
	ANNOUNCE(table, AUDIENCE_MASTERS, "event.joined-from", ARG_TEXT("nick", player->nick),
		 ARG_TEXT("address", person->address));
	player->told_through = table->row.event_count;
}

void lobby_welcome(struct table *table, struct member *member)
{
	lobby_welcome_ranking(table, member, NULL);
}

void lobby_welcome_ranking(struct table *table, struct member *member, const char *typed_ranking)
{
	static const char *const welcomes[] = {[ROLE_PLAYER] = "welcome.player",
					       [ROLE_MASTER] = "welcome.master",
					       [ROLE_WATCHER] = "answer.watching"};
	struct arena *arena = table->arena;
	struct letter *letter = letter_for(table, member, LETTER_NOTICE);

	letter->subject = MESSAGE(arena, "subject.welcome");
	PUSH_MESSAGE(arena, letter->headline, welcomes[member->role],
		     ARG_TEXT("name", table->row.name), ARG_TEXT("nick", member->nick),
		     ARG_MESSAGE("game", MESSAGE(arena, table->game->title)));
	PUSH(arena, letter->paragraphs, table_roll_call(table));
	letter_add_notices(letter, table, member);
	letter_add_terms_of_talk(letter, table);

	const struct message *wrong =
		typed_ranking ? preferences_set(table, member, typed_ranking) : NULL;

	if (wrong)
		PUSH_MESSAGE(arena, letter->paragraphs, "prefer.not-taken",
			     ARG_TEXT("line", typed_quote(arena, typed_ranking)),
			     ARG_MESSAGE("reason", wrong));
	else if (preferences_notice(table, member))
		PUSH(arena, letter->paragraphs, preferences_notice(table, member));
	if (member->role == ROLE_WATCHER && !table->row.awaits_review)
		letter_add_position(letter, table);
	if (member->role == ROLE_MASTER)
		PUSH_MESSAGE(arena, letter->footnotes,
			     table->state ? "master.hint" : "master.lobby-hint",
			     ARG_TEXT("name", table->row.name));
	letter_send(table, member, letter, NEED_EXTRA);
}

/* Returns whether the others need to know. */
static bool let_go(struct table *table, struct member *member, const char *by)
{
	member->standing = member->seat ? STANDING_RESIGNED : STANDING_LEFT;
	member->away_until = 0;
	table->changed = true;
	if (member->role != ROLE_PLAYER || table->row.stage == STAGE_OVER)
		return false;
	if (member->seat)
		table_record(table, "resign",
			     json_pack("{s:i, s:s*}", "seat", member->seat, "by", by));
	table_reseat(table);
	return true;
}

void lobby_leave(struct table *table, struct member *member)
{
	struct arena *arena = table->arena;

	if (!let_go(table, member, NULL))
		return;
	ANNOUNCE(table, table_audience_of_entries(table), "event.resigned",
		 player_argument(table, "nick", member));
	table_tell_masters_of_player(table, MESSAGE(arena, "subject.resigned"));
}

void lobby_remove(struct table *table, struct member *member)
{
	lobby_send_farewell(table, member, "subject.removed", "notice.removed");
	member->was_removed = true;
	if (let_go(table, member, "master"))
		ANNOUNCE(table, table_audience_of_entries(table), "event.removed",
			 player_argument(table, "nick", member));
	if (member->role != ROLE_MASTER)
		return;
	if (table->row.stage == STAGE_RUNNING)
		table_record_intervention(table, "master", json_pack("{s:b}", "removed", true));
	ANNOUNCE(table, AUDIENCE_ALL, "event.master-removed");
}

void lobby_send_farewell(struct table *table, const struct member *member, const char *subject,
			 const char *notice)
{
	struct member outsider = {.zone = member->zone};
	struct letter *letter = letter_for(table, &outsider, LETTER_NOTICE);

	letter->subject = MESSAGE(table->arena, subject);
	PUSH_MESSAGE(table->arena, letter->headline, notice, ARG_TEXT("name", table->row.name));
	if (member_reads_mail(member))
		letter_queue(table->transaction, (struct posting){member->person_id}, letter);
}
