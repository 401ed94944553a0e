#include "games/random_cast.h"

#include "base/assets.h"
#include "games/mafia/mafia.h"
#include "games/mafia/model/ability.h"
#include "i18n/format.h"
#include "unit/unit.h"

#define MOST_ROLES 200

struct match mafia_started(struct arena *arena, const char *terms)
{
	struct match_setup match_setup;
	const struct message *wrong =
		match_setup_read(arena, NULL, text_words(arena, terms), &match_setup);

	if (wrong || (wrong = game_check_setup(arena, &mafia, &match_setup.setup)))
		fail_msg("%s: %s", terms, message_words(arena, wrong, NULL));
	return match_start(arena, &match_setup, NULL);
}

const struct mf_view *mafia_view(const struct match *match, viewer_t viewer)
{
	return mf_view_of(mafia.rules->view(match->arena, match->state, viewer));
}

struct strings library_roles(struct arena *arena)
{
	struct strings lines =
		text_split(arena, asset_find("src/games/mafia/library.txt")->bytes, '\n');
	struct strings names = {0}, mixed = {0};
	struct stream stream = chance_stream(&(struct chance){seed_of_number(1)}, "roles");
	int places[MOST_ROLES];

	FOR_EACH (line, lines)
		if (text_starts(*line, "[role "))
			PUSH(arena, names,
			     text_slice(arena, *line + strlen("[role "),
					strlen(*line) - strlen("[role ]")));
	assert_in_range(names.count, 1, MOST_ROLES);
	for (int i = 0; i < MOST_ROLES; i++)
		places[i] = i;
	stream_shuffle(&stream, places, names.count);
	for (size_t i = 0; i < names.count; i++)
		PUSH(arena, mixed, names.items[places[i]]);
	return mixed;
}

static bool is_sound(struct arena *arena, const char *entry)
{
	const char *terms = text_format(arena, "mafia players=9 cast=%s, Goon, 7 Townie", entry);
	struct match_setup match_setup;

	return !match_setup_read(arena, NULL, text_words(arena, terms), &match_setup) &&
	       !game_check_setup(arena, &mafia, &match_setup.setup);
}

static const char *any_modifier(struct stream *stream)
{
	static const char *const counted[] = {"1-shot", "2-shot", "Night-2"};
	uint32_t drawn = stream_below(stream, CLASHING + 1 + COUNT_OF(counted));

	return drawn <= CLASHING ? mf_modifiers[drawn] : counted[drawn - CLASHING - 1];
}

struct strings random_cast(struct arena *arena, struct strings roles, struct stream *stream)
{
	struct strings own_teams = text_split(
		arena, "Serial Killer,Jester,Survivor,Executioner,Cult Leader,Traitor,Werewolf",
		',');
	struct strings entries = {0};

	FOR_EACH (role, roles) {
		/* The first is of the mafia and most are town, or the game would be over at once.
		 */
		bool is_mafia =
			role == roles.items || (role == roles.items + 1 && stream_below(stream, 2));
		const char *team = strings_contain(own_teams, *role) && !is_mafia ? ""
				   : is_mafia                                     ? "Mafia "
										  : "Town ";
		const char *entry =
			text_format(arena, "%s%s %s", team, any_modifier(stream), *role);

		if (stream_below(stream, 3) || !is_sound(arena, entry))
			entry = text_format(arena, "%s%s", team, *role);
		PUSH(arena, entries, entry);
	}
	return entries;
}
