#include "games/mafia/rules/setup/cast.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"

#define MAX_COMPONENTS 6

/* A team or a role, and one way to spell it, without spaces. */
struct term {
	const char *name, *letters;
	size_t length; /* in words, where it has been found */
};

NAMED_LIST(terms, struct term);

/* An entry as far as it has been read. */
struct entry {
	const char *team;
	struct strings title;
	struct modifiers modifiers;
	bool awaits_role;
	struct part role;
	struct share share;
};

static const char *const numerals[] = {"one",   "two",  "three", "four",   "five",   "six", "seven",
				       "eight", "nine", "ten",   "eleven", "twelve", NULL};

/* Hyphens, brackets and letter case make no difference. */
static struct strings words_of(struct arena *arena, const char *text)
{
	return text_words(arena, g_strdelimit(text_copy(arena, mf_fold(arena, text)), "-()", ' '));
}

static const char *letters_of(struct arena *arena, const char *name)
{
	return strings_join(arena, words_of(arena, name), "");
}

static struct terms terms_of(const struct library *library, enum part_kind kind)
{
	struct arena *arena = library->own->arena;
	struct strings names = mf_library_names(library, kind);
	struct facts spellings = mf_library_spellings(library, kind);
	struct terms terms = {0};

	FOR_EACH (name, names)
		PUSH(arena, terms, (struct term){*name, letters_of(arena, *name)});
	FOR_EACH (spelling, spellings)
		PUSH(arena, terms,
		     (struct term){spelling->key, letters_of(arena, spelling->value)});
	return terms;
}

/* How many of the first words spell these letters, perhaps in the plural; or 0. */
static size_t words_spelling(struct strings words, const char *letters)
{
	for (size_t i = 0; i < words.count && *letters; i++) {
		const char *word = words.items[i];

		if (text_starts(word, letters)) {
			word += strlen(letters);
			return !*word || text_equal(word, "s") || text_equal(word, "es") ? i + 1
											 : 0;
		}
		if (!text_starts(letters, word))
			return 0;
		letters += strlen(word);
	}
	return 0;
}

/* It has no name if none fits. */
static struct term longest_term(struct terms terms, struct strings words)
{
	struct term longest = {0};

	FOR_EACH (term, terms) {
		size_t length = words_spelling(words, term->letters);

		if (length > longest.length)
			longest = (struct term){term->name, term->letters, length};
	}
	return longest;
}

static bool take_amount(struct strings *words, int most, int *number)
{
	int numeral = words->count ? mf_word_index(numerals, words->items[0]) + 1 : 0;

	if (!numeral)
		return words_take_number(words, 1, most, number);
	*words = strings_from(*words, 1);
	*number = numeral;
	return true;
}

/* Returns the modifier's usual spelling, or NULL if the words do not start with one. */
static const char *take_modifier(struct arena *arena, struct strings *words,
				 struct modifiers *modifiers)
{
	struct strings rest = *words;
	int number;

	if (take_amount(&rest, MAX_USES, &number) && words_take(&rest, "shot")) {
		*words = rest;
		modifiers->uses = number;
		return text_format(arena, "%d-shot", number);
	}
	rest = *words;
	if (words_take(&rest, "night") && take_amount(&rest, MAX_ROUNDS, &modifiers->night)) {
		*words = rest;
		return text_format(arena, "Night-%d", modifiers->night);
	}
	for (int flag = 0; mf_modifiers[flag]; flag++) {
		size_t length = words_spelling(*words, letters_of(arena, mf_modifiers[flag]));

		if (length) {
			*words = strings_from(*words, length);
			modifiers->flags |= ONLY(flag);
			return mf_modifiers[flag];
		}
	}
	return NULL;
}

struct modifiers mf_read_modifiers(struct ini *ini, const struct part *part)
{
	const struct setting *setting = mf_setting(part, "modifiers");
	struct modifiers modifiers = {0};

	if (!setting)
		return modifiers;

	struct strings words = words_of(ini->arena, setting->value);

	words_take(&words, "none");
	while (words.count && take_modifier(ini->arena, &words, &modifiers))
		continue;
	if (words.count)
		FAULT(ini, setting->line, "mafia.setup.no-modifier",
		      ARG_TEXT("name", text_shorten(ini->arena, words.items[0], MAX_NAME_LENGTH)));
	return modifiers;
}

bool mf_take_count(struct strings *words, struct share *share)
{
	struct strings rest = *words;
	int count = 0, per = 0;

	if (!words_take(&rest, "rest") &&
	    (!take_amount(&rest, MAX_SEATS, &count) || words_take(&rest, "shot") ||
	     (words_take(&rest, "per") && !words_take_number(&rest, 1, MAX_SEATS, &per))))
		return false;
	*words = rest;
	share->count = count;
	share->per = per;
	return true;
}

void mf_add_share(struct ini *ini, struct variant *variant, struct share share)
{
	FOR_EACH (other, variant->shares)
		if (!other->count && !share.count)
			FAULT(ini, variant->line, "mafia.setup.two-rests");
	PUSH(ini->arena, variant->shares, share);
}

/* The modifiers so far go with this role, and with all that follow it. */
static void add_component(const struct library *library, struct entry *entry, const char *name)
{
	struct arena *arena = library->own->arena;
	const struct part *part = mf_library_part(library, ROLE, name, entry->role.line);

	if (!part)
		return;
	/* A "1-shot Bulletproof Serial Killer" has one vest, and kills every night. */
	if (!entry->awaits_role && mf_setting(part, "team"))
		entry->modifiers = (struct modifiers){0};
	PUSH(arena, entry->title, part->name);
	PUSH(arena, entry->role.components, (struct component){part, entry->modifiers});
	FOR_EACH (alias, part->aliases)
		PUSH(arena, entry->role.aliases, *alias);
	FOR_EACH (setting, part->settings)
		if (!mf_setting(&entry->role, setting->key))
			PUSH(arena, entry->role.settings, *setting);
	entry->awaits_role = false;
}

static const char *nearest_name(struct terms terms, const char *word)
{
	const char *nearest = NULL;
	size_t least = SIZE_MAX;

	FOR_EACH (term, terms) {
		size_t distance = text_distance(term->letters, word);

		nearest = distance < least ? term->name : nearest;
		least = MIN(least, distance);
	}
	return nearest;
}

/* The count in "5x" or "x5". */
static bool take_times(struct arena *arena, struct strings *words, int *count)
{
	if (!words->count)
		return false;

	struct strings rest = *words, pieces;
	const char *word = words->items[0];

	if ((words_take(&rest, "x") || words_take(&rest, "×")) &&
	    words_take_number(&rest, 1, MAX_SEATS, count)) {
		*words = rest;
		return true;
	}
	if (!g_regex_match_simple("^(\\d+[x×]|[x×]\\d+)$", word, 0, 0))
		return false;
	pieces = text_words(arena, g_strcanon(text_copy(arena, word), G_CSET_DIGITS, ' '));
	if (!words_take_number(&pieces, 1, MAX_SEATS, count))
		return false;
	*words = strings_from(*words, 1);
	return true;
}

static bool take_any(struct strings *words, const char *const *list)
{
	if (!words->count || mf_word_index(list, words->items[0]) < 0)
		return false;
	*words = strings_from(*words, 1);
	return true;
}

/* Reads to the end of the words, or past an "and". Returns the word that it cannot place, or NULL.
 */
static const char *read_words(const struct library *library, struct terms teams, struct terms roles,
			      struct strings *words, struct entry *entry)
{
	static const char *const joints[] = {"and", "&", "+", "vs", "vs.", NULL};
	static const char *const fillers[] = {"a",       "an",    "the",   "x", "×",
					      "neutral", "third", "party", NULL};
	struct arena *arena = library->own->arena;
	bool has_count = false;

	while (words->count) {
		struct term role = longest_term(roles, *words), team = longest_term(teams, *words);
		bool is_begun = entry->team || entry->title.count;
		const char *modifier;

		if (!entry->team && team.length > role.length) {
			entry->team = team.name;
			*words = strings_from(*words, team.length);
		} else if (role.name && entry->role.components.count < MAX_COMPONENTS) {
			add_component(library, entry, role.name);
			*words = strings_from(*words, role.length);
		} else if ((modifier = take_modifier(arena, words, &entry->modifiers))) {
			PUSH(arena, entry->title, modifier);
			entry->awaits_role = true;
		} else if (!has_count && (take_times(arena, words, &entry->share.count) ||
					  (!is_begun && mf_take_count(words, &entry->share)))) {
			has_count = true;
		} else if (take_any(words, joints)) {
			if (is_begun)
				return NULL;
		} else if (is_begun || !take_any(words, fillers)) {
			return words->items[0];
		}
	}
	return NULL;
}

/* Returns the role's place in `whole`, or -1 if there is no room. */
static int add_role(struct ini *whole, struct entry *entry)
{
	struct arena *arena = whole->arena;
	struct part *role = &entry->role;

	role->title = strings_join(arena, entry->title, " ");
	role->name =
		entry->team ? text_format(arena, "%s %s", entry->team, role->title) : role->title;
	role->folded = mf_fold(arena, role->name);
	if (entry->team && !mf_setting(role, "team"))
		PUSH(arena, role->settings, (struct setting){"team", .line = role->line});
	FOR_EACH (setting, role->settings)
		if (entry->team && text_equal(setting->key, "team"))
			setting->value = entry->team;
	if (mf_find_part(whole, ROLE, role->name) < 0 && whole->parts[ROLE].count < MAX_PARTS)
		PUSH(arena, whole->parts[ROLE], *role);
	return mf_find_part(whole, ROLE, role->name);
}

struct variant mf_read_cast(const struct library *library, const struct setting *cast,
			    struct ini *whole)
{
	struct ini *ini = library->own;
	struct arena *arena = ini->arena;
	struct terms teams = terms_of(library, TEAM), roles = terms_of(library, ROLE);
	struct strings texts =
		mf_list(arena, g_strdelimit(text_copy(arena, cast->value), ";\n", ','), ',');
	struct variant variant = {.line = cast->line};
	struct strings words = {0};

	for (size_t i = 0; i < texts.count && !ini->fault; i += !words.count) {
		struct argument quoted =
			ARG_TEXT("entry", text_shorten(arena, texts.items[i], MAX_NAME_LENGTH));
		struct entry entry = {.role = {ROLE, .line = cast->line}, .share = {.count = 1}};

		words = words.count ? words : words_of(arena, texts.items[i]);

		const char *unknown = read_words(library, teams, roles, &words, &entry);

		if (entry.team && !entry.title.count)
			add_component(library, &entry, "Vanilla");
		if (unknown) {
			unknown = text_shorten(arena, unknown, MAX_NAME_LENGTH);
			FAULT(ini, cast->line, "mafia.cast.unknown", quoted,
			      ARG_TEXT("word", unknown),
			      ARG_TEXT("nearest", nearest_name(roles, unknown)));
		} else if (entry.awaits_role || !entry.title.count) {
			FAULT(ini, cast->line, "mafia.cast.no-role", quoted);
		} else if (!entry.team && !mf_setting(&entry.role, "team")) {
			FAULT(ini, cast->line, "mafia.cast.no-team", quoted);
		} else if ((entry.share.role = add_role(whole, &entry)) < 0) {
			FAULT(ini, cast->line, "mafia.cast.too-many", ARG_NUMBER("max", MAX_PARTS));
		}
		mf_add_share(ini, &variant, entry.share);
	}
	if (!texts.count)
		FAULT(ini, cast->line, "mafia.cast.no-role",
		      ARG_TEXT("entry", text_shorten(arena, cast->value, MAX_NAME_LENGTH)));
	return variant;
}
