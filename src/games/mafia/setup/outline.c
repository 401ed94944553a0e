#include "games/mafia/setup/outline.h"

#include <glib.h>
#include <string.h>

#include "games/orders.h"

#define MAX_QUOTED 60
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static const char *const kinds[] = {"game",    "team",  "role",   "channel",
				    "ability", "phase", "ballot", NULL};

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

void mf_fault(struct outline *outline, int line, const struct message *cause)
{
	if (cause && !outline->fault)
		outline->fault = MESSAGE(outline->arena, "mafia.setup.line",
					 ARG_NUMBER("line", line), ARG_MESSAGE("cause", cause));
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

int mf_find_part(const struct outline *outline, enum part_kind kind, const char *name)
{
	const char *folded = mf_fold(outline->arena, name);

	FOR_EACH (part, outline->parts[kind])
		if (text_equal(part->folded, folded))
			return (int)(part - outline->parts[kind].items);
	return -1;
}

static struct argument quoted(const struct outline *outline, const char *text)
{
	return ARG_TEXT("name", text_shorten(outline->arena, text, MAX_QUOTED));
}

int mf_need_part(struct outline *outline, enum part_kind kind, const char *name, int line)
{
	int found = mf_find_part(outline, kind, name);

	if (found < 0)
		FAULT(outline, line, "mafia.setup.no-part", ARG_TEXT("kind", kinds[kind]),
		      quoted(outline, name));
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

static struct part *read_heading(struct outline *outline, const char *text, int line)
{
	struct arena *arena = outline->arena;
	const char *inside = text_trim(arena, text_slice(arena, text + 1, strcspn(text + 1, "]")));
	size_t length = strcspn(inside, " :");
	int kind = mf_word_index(kinds, text_lower(arena, text_slice(arena, inside, length)));
	const char *name = inside + length + strspn(inside + length, " :");
	struct part part = {MAX(kind, 0), name, mf_fold(arena, name), line};

	if (kind < 0 || !text_equal(strchr(text, ']'), "]") || (kind == GAME) != !*name)
		FAULT(outline, line, "mafia.setup.heading", quoted(outline, text));
	else if (kind == GAME)
		return outline->parts[GAME].items;
	else if (!is_fit_name(arena, name, part.folded))
		FAULT(outline, line, "mafia.setup.name", quoted(outline, name),
		      ARG_NUMBER("max", MAX_NAME_LENGTH));
	else if (mf_find_part(outline, kind, name) >= 0)
		FAULT(outline, line, "mafia.setup.twice", quoted(outline, name));
	else if (outline->parts[kind].count == MAX_PARTS)
		FAULT(outline, line, "mafia.setup.too-many", ARG_NUMBER("max", MAX_PARTS));
	if (outline->fault)
		return NULL;
	PUSH(arena, outline->parts[kind], part);
	return &outline->parts[kind].items[outline->parts[kind].count - 1];
}

static struct setting *read_setting(struct outline *outline, struct part *part, const char *text,
				    int line)
{
	struct arena *arena = outline->arena;
	size_t length = strcspn(text, "=:");
	const char *key = mf_fold(arena, g_strdelimit(text_slice(arena, text, length), "-_", ' '));

	if (!text[length])
		FAULT(outline, line, "mafia.setup.no-setting", quoted(outline, text));
	else if (!strings_contain(mf_list(arena, keys[part->kind], ','), key))
		FAULT(outline, line, "mafia.setup.unknown", quoted(outline, key),
		      ARG_TEXT("kind", kinds[part->kind]), ARG_TEXT("known", keys[part->kind]));
	else if (mf_setting(part, key))
		FAULT(outline, line, "mafia.setup.twice", quoted(outline, key));
	if (outline->fault)
		return NULL;
	PUSH(arena, part->settings,
	     (struct setting){key, text_trim(arena, text + length + 1), line});
	return &part->settings.items[part->settings.count - 1];
}

static void check_length(struct outline *outline, const struct setting *setting)
{
	if (setting && g_utf8_strlen(setting->value, -1) > MAX_TEXT_LENGTH)
		FAULT(outline, setting->line, "mafia.too-long", ARG_NUMBER("max", MAX_TEXT_LENGTH));
}

static void check_filled(struct outline *outline, const struct setting *setting)
{
	if (setting && !*setting->value)
		FAULT(outline, setting->line, "mafia.setup.empty", quoted(outline, setting->key));
}

struct outline mf_outline(struct arena *arena, const char *text)
{
	struct outline outline = {arena};
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	struct setting *setting = NULL;
	long setting_indent = 0;

	PUSH(arena, outline.parts[GAME], (struct part){GAME, .line = 1});

	struct part *part = outline.parts[GAME].items;

	for (int number = 1; number <= (int)lines.count && !outline.fault; number++) {
		const char *whole = lines.items[number - 1], *line = plain_spaces(arena, whole);
		long indent = g_utf8_pointer_to_offset(whole, orders_skip_spaces(whole));

		if (!*line || *line == '#')
			continue;
		if (strstr(line, REPLACEMENT_CHARACTER)) {
			FAULT(&outline, number, "mafia.setup.encoding");
		} else if (setting && indent > setting_indent) {
			setting->value =
				text_trim(arena, text_format(arena, "%s %s", setting->value, line));
		} else if (*line == '[') {
			check_filled(&outline, setting);
			part = read_heading(&outline, line, number);
			setting = NULL;
		} else if (part) {
			check_filled(&outline, setting);
			setting = read_setting(&outline, part, line, number);
			setting_indent = indent;
		}
		check_length(&outline, setting);
	}
	check_filled(&outline, setting);
	return outline;
}
