#include "games/mafia/rules/setup/ini.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"

#define MAX_QUOTED 60
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

const char *const mf_part_kinds[] = {"game",  "team",   "role",    "channel", "ability",
				     "phase", "ballot", "variant", NULL};

/* An indented line that starts with one of these and a colon is taken for a slip. */
static const char *const keys[PART_KINDS] = {
	[GAME] = "title, text, roles, on death, order, rounds",
	[TEAM] = "wins",
	[ROLE] = "team, count, text, knows, abilities, seems, on death",
	[CHANNEL] = "members",
	[ABILITY] = "does, phase, text, uses, self, learns",
	[PHASE] = "text, period, review, discreet",
	[BALLOT] = ("phase, question, voters, among, answers, nobody, votes, needs, tie, weights, "
		    "ends phase, result"),
};

/* Prose may start with these, as it does in files that were written for 0.1.0. */
static const char *const further_keys[PART_KINDS] = {
	[GAME] = "cast, start, deal", [CHANNEL] = "phase",
	[PHASE] = "talk, whispers",   [BALLOT] = "if",
	[VARIANT] = "cast",
};

static const char *const natural_keys[PART_KINDS] = {
	[GAME] = "phases",
	[TEAM] = "like, also, traits, abilities, talks",
	[ROLE] = "like, also, traits, modifiers, votes",
	[CHANNEL] = "shows",
	[ABILITY] = "like, when, against, modifiers, talks",
};

static const char *keys_of(struct arena *arena, enum part_kind kind)
{
	const char *const lists[] = {keys[kind], further_keys[kind], natural_keys[kind]};
	struct strings all = {0};

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		if (lists[i])
			PUSH(arena, all, lists[i]);
	return strings_join(arena, all, ", ");
}

static const struct message *on_line(struct arena *arena, int line, const struct message *cause)
{
	if (!line)
		return cause;
	return MESSAGE(arena, "mafia.setup.line", ARG_NUMBER("line", line),
		       ARG_MESSAGE("cause", cause));
}

void mf_fault(struct ini *ini, int line, const struct message *cause)
{
	if (cause && !ini->fault)
		ini->fault = on_line(ini->arena, line, cause);
}

void mf_doubt(struct ini *ini, int line, const struct message *cause)
{
	if (!ini->doubt)
		ini->doubt = on_line(ini->arena, line, cause);
}

const struct setting *mf_setting(const struct part *part, const char *key)
{
	FOR_EACH (setting, part->settings)
		if (text_equal(setting->key, key))
			return setting;
	return NULL;
}

int mf_line(const struct part *part, const char *key)
{
	return mf_setting(part, key) ? mf_setting(part, key)->line : part->line;
}

int mf_find_part(const struct ini *ini, enum part_kind kind, const char *name)
{
	const char *folded = mf_fold(ini->arena, name);

	FOR_EACH (part, ini->parts[kind])
		if (text_equal(part->folded, folded))
			return (int)(part - ini->parts[kind].items);
	return -1;
}

static struct argument quoted(const struct ini *ini, const char *text)
{
	return ARG_TEXT("name", text_shorten(ini->arena, text, MAX_QUOTED));
}

int mf_need_part(struct ini *ini, enum part_kind kind, const char *name, int line)
{
	int found = mf_find_part(ini, kind, name);

	if (found < 0)
		FAULT(ini, line, "mafia.setup.no-part", ARG_TEXT("kind", mf_part_kinds[kind]),
		      quoted(ini, name));
	return MAX(found, 0);
}

/* A name stands in orders and in the keys of facts, beside seat numbers and these words. */
static bool is_fit_name(struct arena *arena, const char *name, const char *folded)
{
	return *folded && g_utf8_strlen(name, -1) <= MAX_NAME_LENGTH && !strpbrk(name, ",;:=|") &&
	       !strpbrk(folded, ":=|") && folded[strspn(folded, "0123456789")] &&
	       !strings_contain(text_words(arena, "over nobody everyone non-voters"), folded) &&
	       !(folded[0] == 'q' && g_ascii_isdigit(folded[1]) && !folded[2]);
}

static const char *plain_spaces(struct arena *arena, const char *text)
{
	struct buffer plain = {arena};

	for (const char *at = orders_skip_spaces(text); *at;) {
		const char *next = orders_skip_spaces(at);

		if (next == at)
			buffer_add_bytes(&plain, at, (next = g_utf8_next_char(at)) - at);
		else if (*next)
			buffer_add(&plain, " ");
		at = next;
	}
	return buffer_text(&plain);
}

static struct part *read_heading(struct ini *ini, const char *text, int line)
{
	struct arena *arena = ini->arena;
	const char *inside = text_trim(arena, text_slice(arena, text + 1, strcspn(text + 1, "]")));
	size_t length = strcspn(inside, " :");
	int kind =
		mf_word_index(mf_part_kinds, text_lower(arena, text_slice(arena, inside, length)));
	const char *name = inside + length + strspn(inside + length, " :");
	struct part part = {MAX(kind, 0), name, mf_fold(arena, name), line};

	if (kind < 0 || !text_equal(strchr(text, ']'), "]") || (kind == GAME) != !*name)
		FAULT(ini, line, "mafia.setup.heading", quoted(ini, text));
	else if (kind == GAME)
		return ini->parts[GAME].items;
	else if (!is_fit_name(arena, name, part.folded))
		FAULT(ini, line, "mafia.setup.name", quoted(ini, name),
		      ARG_NUMBER("max", MAX_NAME_LENGTH));
	else if (mf_find_part(ini, kind, name) >= 0)
		FAULT(ini, line, "mafia.setup.twice", quoted(ini, name));
	else if (ini->parts[kind].count == MAX_PARTS)
		FAULT(ini, line, "mafia.setup.too-many", ARG_NUMBER("max", MAX_PARTS));
	if (ini->fault)
		return NULL;
	PUSH(arena, ini->parts[kind], part);
	return &ini->parts[kind].items[ini->parts[kind].count - 1];
}

static const char *key_of_line(struct arena *arena, const char *text)
{
	return mf_fold(arena,
		       g_strdelimit(text_slice(arena, text, strcspn(text, "=:")), "-_", ' '));
}

static struct setting *read_setting(struct ini *ini, struct part *part, const char *text, int line)
{
	struct arena *arena = ini->arena;
	size_t length = strcspn(text, "=:");
	const char *key = key_of_line(arena, text);

	if (!text[length])
		FAULT(ini, line, "mafia.setup.no-setting", quoted(ini, text));
	else if (!strings_contain(mf_list(arena, keys_of(arena, part->kind), ','), key))
		FAULT(ini, line, "mafia.setup.unknown", quoted(ini, key),
		      ARG_TEXT("kind", mf_part_kinds[part->kind]),
		      ARG_TEXT("known", keys_of(arena, part->kind)));
	else if (mf_setting(part, key))
		FAULT(ini, line, "mafia.setup.twice", quoted(ini, key));
	if (ini->fault)
		return NULL;
	PUSH(arena, part->settings,
	     (struct setting){key, text_trim(arena, text + length + 1), line});
	return &part->settings.items[part->settings.count - 1];
}

static void check_length(struct ini *ini, const struct setting *setting)
{
	if (setting && g_utf8_strlen(setting->value, -1) > MAX_TEXT_LENGTH)
		FAULT(ini, setting->line, "mafia.too-long", ARG_NUMBER("max", MAX_TEXT_LENGTH));
}

static void check_filled(struct ini *ini, const struct setting *setting)
{
	if (setting && !*setting->value)
		FAULT(ini, setting->line, "mafia.setup.empty", quoted(ini, setting->key));
}

/* Before "=", even a misspelt key counts. Before a colon, prose has many words that are none. */
static bool looks_like_own_line(struct arena *arena, const char *line)
{
	char mark = line[strcspn(line, "=:")];
	const char *key = key_of_line(arena, line);

	if (*line == '[')
		return mf_word_index(mf_part_kinds,
				     text_lower(arena, text_slice(arena, line + 1,
								  strcspn(line + 1, " :]")))) >= 0;
	for (int kind = 0; kind < PART_KINDS && mark == ':'; kind++)
		if (strings_contain(mf_list(arena, keys[kind], ','), key))
			return true;
	return mark == '=' && text_words(arena, key).count <= 2;
}

static void check_for_slips(struct ini *ini, const struct setting *setting, const char *line,
			    int number)
{
	struct arena *arena = ini->arena;

	if (number > setting->line && looks_like_own_line(arena, line))
		mf_doubt(ini, number,
			 MESSAGE(arena, "mafia.setup.indented", quoted(ini, line),
				 ARG_TEXT("key", setting->key)));
	if (strstr(line, " # "))
		mf_doubt(ini, number, MESSAGE(arena, "mafia.setup.remark"));
}

void mf_refuse_natural_settings(struct ini *ini)
{
	for (int kind = 0; kind < PART_KINDS; kind++) {
		struct strings natural = mf_list(ini->arena, natural_keys[kind], ',');

		FOR_EACH (part, ini->parts[kind])
			FOR_EACH (setting, part->settings)
				if (strings_contain(natural, setting->key))
					FAULT(ini, setting->line, "mafia.setup.needs-natural",
					      ARG_TEXT("name", setting->key));
	}
}

struct ini mf_read_ini(struct arena *arena, const char *text)
{
	struct ini ini = {arena};
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	struct setting *setting = NULL;
	long setting_indent = 0;

	PUSH(arena, ini.parts[GAME], (struct part){GAME, .line = 1});

	struct part *part = ini.parts[GAME].items;

	for (int number = 1; number <= (int)lines.count && !ini.fault; number++) {
		const char *whole = lines.items[number - 1], *line = plain_spaces(arena, whole);
		long indent = g_utf8_pointer_to_offset(whole, orders_skip_spaces(whole));

		if (!*line || *line == '#')
			continue;
		if (strstr(line, REPLACEMENT_CHARACTER)) {
			FAULT(&ini, number, "mafia.setup.encoding");
		} else if (setting && indent > setting_indent) {
			setting->value =
				text_trim(arena, text_format(arena, "%s %s", setting->value, line));
		} else if (*line == '[') {
			check_filled(&ini, setting);
			part = read_heading(&ini, line, number);
			setting = NULL;
		} else if (part) {
			check_filled(&ini, setting);
			setting = read_setting(&ini, part, line, number);
			setting_indent = indent;
		}
		check_length(&ini, setting);
		if (setting)
			check_for_slips(&ini, setting, line, number);
	}
	check_filled(&ini, setting);
	return ini;
}
