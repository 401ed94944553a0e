#include "table/lobby.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "base/address.h"
#include "table/chosen_position.h"
#include "table/letters.h"
#include "table/reading.h"

#define MAX_NAME 40
#define MAX_NICK 20
#define UID_BYTES 12

/* A game's name goes into List-Id and into links. */
static bool is_game_name(const char *name)
{
	for (const char *at = name; *at; at++)
		if (!g_ascii_isalnum(*at) && (at == name || !strchr("-_", *at)))
			return false;
	return *name && strlen(name) <= MAX_NAME;
}

static void sort_options(struct arena *arena, const struct facts *all, struct facts *own,
			 struct facts *settings)
{
	FOR_EACH (option, *all) {
		struct facts *into = own;

		for (const struct option_spec *spec = table_options; spec->name; spec++)
			if (text_equal(spec->name, option->key))
				into = settings;
		/* The seed is a secret, and the options are not. */
		if (!text_equal(option->key, "seed"))
			facts_add(arena, into, option->key, option->value);
	}
}

/* The seats are not known yet, but options that fit no number of them could never start. */
static const struct message *check_some_size(struct arena *arena, const struct game *game,
					     struct facts options)
{
	const struct message *wrong = NULL;

	for (int seats = game->max_seats; seats >= game->min_seats; seats--)
		if (!(wrong = game_check_setup(arena, game, &(struct game_setup){seats, options})))
			break;
	return wrong;
}

const struct message *lobby_create(struct visit *visit, const char *kind, const char *name,
				   struct strings options, struct person *master,
				   struct table **table)
{
	struct arena *arena = visit->arena;
	const struct game *game = game_find(text_lower(arena, kind));
	struct facts all, own = {0}, settings = {0};
	unsigned char uid[UID_BYTES];
	struct member *member;

	if (!game)
		return game_unknown(arena, kind);
	if (!is_game_name(name))
		return MESSAGE(arena, "lobby.bad-name", ARG_TEXT("name", name),
			       ARG_NUMBER("n", MAX_NAME));

	const struct option_spec *specs[] = {game->options, table_options, NULL};
	const struct message *wrong = options_read(arena, specs, options, &all);

	if (wrong)
		return wrong;

	int64_t seed = option_number(&all, "seed", -1);

	if (seed >= 0 && option_is(&all, "blind", "on"))
		return MESSAGE(arena, "lobby.blind-seed");
	sort_options(arena, &all, &own, &settings);
	if ((wrong = check_some_size(arena, game, own)))
		return wrong;
	randombytes_buf(uid, sizeof uid);

	struct game_row row = {
		.uid = text_hex(arena, uid, sizeof uid),
		.name = name,
		.kind = game->id,
		.rules_version = game->rules_version,
		.options = facts_write(arena, &own),
		.settings = facts_write(arena, &settings),
		.seed = seed >= 0 ? seed_of_number(seed) : seed_random(),
		.seed_chosen = seed >= 0,
	};

	*table = table_open(visit, game_row_add(visit->db, &row));
	if (!*table)
		return MESSAGE(arena, "lobby.name-taken", ARG_TEXT("name", name));
	return lobby_admit(*table, master, ROLE_MASTER, &member);
}

static bool runs_a_game(struct visit *visit, const struct person *person)
{
	struct game_entries entries = games_of_person(visit->db, person->id);

	FOR_EACH (entry, entries)
		if (entry->role == ROLE_MASTER)
			return true;
	return false;
}

bool lobby_may_create(struct visit *visit, const struct person *person)
{
	struct strings creators = visit->service->creators;

	return strings_contain(creators, "anyone") || strings_contain(creators, person->address) ||
	       strings_contain(creators, strrchr(person->address, '@')) ||
	       (strings_contain(creators, "masters") &&
		(text_equal(person->address, visit->service->address) ||
		 runs_a_game(visit, person)));
}

static struct member *add_member(struct table *table, struct person *person, enum role role,
				 const char *nick)
{
	struct member *member = NEW(table->arena, struct member);

	*member =
		(struct member){.role = role, .nick = nick, .told_through = table->row.event_count};
	if (person) {
		member->person_id = person->id;
		member->zone = person->zone;
		person_set_stopped(table->visit->db, person, false);
	}
	member_add(table->visit->db, table->row.id, member);
	PUSH(table->arena, table->members, member);
	table->changed = true;
	return member;
}

static bool is_nick(const char *nick)
{
	if (!g_utf8_validate(nick, -1, NULL) || g_utf8_strlen(nick, -1) > MAX_NICK ||
	    !g_unichar_isalpha(g_utf8_get_char(nick)))
		return false;
	for (const char *at = nick; *at; at = g_utf8_next_char(at))
		if (!g_unichar_isalnum(g_utf8_get_char(at)) &&
		    !g_unichar_ismark(g_utf8_get_char(at)) && !strchr("-_", *at))
			return false;
	return true;
}

static const struct message *check_nick(const struct table *table, const char *nick)
{
	struct arena *arena = table->arena;
	struct lexicon lexicon = table_lexicon(table, NULL);

	if (!is_nick(nick))
		return MESSAGE(arena, "lobby.bad-nick", ARG_TEXT("nick", nick),
			       ARG_NUMBER("n", MAX_NICK));
	if (lexicon_reserves(arena, &lexicon, text_lower(arena, nick)))
		return MESSAGE(arena, "lobby.reserved-nick", ARG_TEXT("nick", nick));
	if (lexicon_seat(arena, &lexicon, text_lower(arena, nick)))
		return MESSAGE(arena, "lobby.nick-taken", ARG_TEXT("nick", nick));
	return NULL;
}

static const char *free_nick(const struct table *table, const char *stem, int first_number)
{
	for (int number = first_number;; number++) {
		const char *nick = text_format(table->arena, "%s%d", stem, number);

		if (!check_nick(table, nick))
			return nick;
	}
}

const char *lobby_suggest_nick(const struct table *table, const char *address)
{
	const char *start = text_slice(table->arena, address, strcspn(address, ".+@"));

	return check_nick(table, start) ? free_nick(table, "player", 1) : start;
}

static const struct message *already_in(const struct table *table, const struct person *person)
{
	return MESSAGE(table->arena, "lobby.already-in", ARG_TEXT("address", person->address),
		       ARG_TEXT("name", table->row.name));
}

static const struct message *check_room(const struct table *table)
{
	if (table->row.stage != STAGE_LOBBY)
		return MESSAGE(table->arena, "lobby.started", ARG_TEXT("name", table->row.name));
	if (table_players(table).count >= (size_t)table->game->max_seats)
		return MESSAGE(table->arena, "lobby.full", ARG_TEXT("name", table->row.name),
			       ARG_NUMBER("n", table->game->max_seats));
	return NULL;
}

/* Returns NULL unless the person has been a game master here, and knows or could hear too much. */
static const struct message *check_master_may_play(const struct table *table,
						   const struct person *person)
{
	bool was_ever_master = false, has_other_master = false;

	FOR_EACH (member, table->members) {
		if ((*member)->role == ROLE_MASTER) {
			was_ever_master |= (*member)->person_id == person->id;
			has_other_master |= (*member)->person_id != person->id;
		}
	}
	if (!was_ever_master)
		return NULL;
	if (has_other_master)
		return MESSAGE(table->arena, "refusal.player-as-master");
	if (table->row.seed_chosen)
		return MESSAGE(table->arena, "lobby.blind-seed");
	return position_is_chosen(table) ? MESSAGE(table->arena, "position.blind") : NULL;
}

const struct message *lobby_join(struct table *table, struct person *person, const char *nick,
				 struct member **player)
{
	const struct message *wrong = check_room(table);

	if (wrong)
		return wrong;
	if (table_part_of(table, person->id, ROLE_PLAYER))
		return already_in(table, person);
	if ((wrong = check_master_may_play(table, person)) || (wrong = check_nick(table, nick)))
		return wrong;
	*player = add_member(table, person, ROLE_PLAYER, nick);
	return NULL;
}

const struct message *lobby_add_bot(struct table *table, struct member **bot)
{
	const struct message *wrong = check_room(table);

	if (!wrong)
		*bot = add_member(table, NULL, ROLE_PLAYER, free_nick(table, "bot", 1));
	return wrong;
}

const struct message *lobby_add_successor(struct table *table, const struct member *holder,
					  struct person *person, const char *nick,
					  struct member **player)
{
	if (!nick)
		nick = person ? lobby_suggest_nick(table, person->address)
			      : free_nick(table, "bot", 1);

	const struct message *wrong =
		text_equal(nick, holder->nick) ? NULL : check_nick(table, nick);

	if (!wrong)
		*player = add_member(table, person, ROLE_PLAYER, nick);
	return wrong;
}

const struct message *lobby_admit(struct table *table, struct person *person, enum role role,
				  struct member **member)
{
	if (table_part_of(table, person->id, role))
		return already_in(table, person);
	*member = add_member(table, person, role, NULL);
	return NULL;
}

void lobby_welcome(struct table *table, struct member *member)
{
	struct arena *arena = table->arena;
	struct letter *letter = letter_for(table, member, LETTER_NOTICE);
	bool is_master = member->role == ROLE_MASTER;

	letter->subject = MESSAGE(arena, "subject.welcome");
	PUSH(arena, letter->headline,
	     MESSAGE(arena, is_master ? "welcome.master" : "welcome.player",
		     ARG_TEXT("name", table->row.name), ARG_TEXT("nick", member->nick),
		     ARG_MESSAGE("game", MESSAGE(arena, table->game->title))));
	PUSH(arena, letter->paragraphs, table_roll_call(table));
	if (is_master)
		PUSH(arena, letter->footnotes,
		     MESSAGE(arena, table->state ? "master.hint" : "master.lobby-hint",
			     ARG_TEXT("name", table->row.name)));
	letter_send(table, member, letter);
}

const struct message *lobby_add_master(struct table *table, const char *address)
{
	struct person *person = person_enrol(table->visit->db, address);

	if (person->stopped)
		return MESSAGE(table->arena, "refusal.stopped", ARG_TEXT("address", address));
	/* Game masters hear all that is said to or by any of them. */
	if (table_has_had_seat(table, person->id))
		return MESSAGE(table->arena, "refusal.player-as-master");
	if (table_part_of(table, person->id, ROLE_MASTER))
		return already_in(table, person);

	struct member *master = add_member(table, person, ROLE_MASTER, NULL);

	if (table->state)
		table_record_intervention(table, "master", NULL);
	table_announce(table, AUDIENCE_ALL, MESSAGE(table->arena, "event.master-added"));
	lobby_welcome(table, master);
	return NULL;
}

void lobby_leave(struct table *table, struct member *member)
{
	struct arena *arena = table->arena;

	member->standing = member->seat ? STANDING_RESIGNED : STANDING_LEFT;
	member->away_until = 0;
	table->changed = true;
	if (member->role != ROLE_PLAYER || table->row.stage == STAGE_OVER)
		return;
	if (member->seat)
		table_record(table, "resign", json_pack("{s:i}", "seat", member->seat));
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(arena, "event.resigned", ARG_TEXT("nick", member->nick)));
	table_tell_masters(table, MESSAGE(arena, "subject.resigned"));
}
