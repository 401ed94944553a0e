#include "games/mafia/rules/setup/library.h"

#include <glib.h>
#include <string.h>

#include "base/assets.h"

#define LONGEST_CHAIN 8

const char *mf_library_text(struct arena *arena, int rules_version)
{
	const struct asset *earlier =
		asset_find(text_format(arena, "src/games/mafia/library-%d.txt", rules_version));

	return (earlier ? earlier : asset_find("src/games/mafia/library.txt"))->bytes;
}

struct library mf_library_open(struct ini *own, bool amends, int rules_version)
{
	struct arena *arena = own->arena;
	struct library library = {own, amends};
	const char *next = strstr(mf_library_text(arena, rules_version), "\n[");

	while (next) {
		const char *start = next + 1, *name = start + strcspn(start, " ") + 1;
		int kind = mf_word_index(mf_part_kinds,
					 text_slice(arena, start + 1, strcspn(start + 1, " ")));

		next = strstr(start, "\n[");
		PUSH(arena, library.sections,
		     (struct library_section){MAX(kind, 0),
					      text_slice(arena, name, strcspn(name, "]")), start,
					      next ? (size_t)(next - start) : strlen(start)});
	}
	return library;
}

static const struct library_section *find_section(const struct library *library,
						  enum part_kind kind, const char *name)
{
	FOR_EACH (section, library->sections)
		if (section->kind == kind && g_ascii_strcasecmp(section->name, name) == 0)
			return section;
	return NULL;
}

bool mf_library_has(const struct library *library, enum part_kind kind, const char *name)
{
	return find_section(library, kind, name);
}

struct strings mf_library_names(const struct library *library, enum part_kind kind)
{
	struct strings names = {0}, folded = {0};
	struct arena *arena = library->own->arena;

	FOR_EACH (part, library->own->parts[kind]) {
		PUSH(arena, names, part->name);
		PUSH(arena, folded, part->folded);
	}
	FOR_EACH (section, library->sections)
		if (section->kind == kind &&
		    !(folded.count && strings_contain(folded, text_lower(arena, section->name))))
			PUSH(arena, names, section->name);
	return names;
}

static void add_spellings(struct arena *arena, struct facts *spellings, const char *name,
			  const char *list)
{
	struct strings others = mf_list(arena, list, ',');

	FOR_EACH (other, others)
		PUSH(arena, *spellings, (struct fact){name, *other});
}

struct facts mf_library_spellings(const struct library *library, enum part_kind kind)
{
	static const char opening[] = "\nalso = ";
	struct arena *arena = library->own->arena;
	struct facts spellings = {0};

	FOR_EACH (part, library->own->parts[kind])
		if (mf_setting(part, "also"))
			add_spellings(arena, &spellings, part->name,
				      mf_setting(part, "also")->value);
	FOR_EACH (section, library->sections) {
		const char *line =
			section->kind == kind
				? g_strstr_len(section->start, (gssize)section->length, opening)
				: NULL;

		if (!line)
			continue;
		line += strlen(opening);
		add_spellings(arena, &spellings, section->name,
			      text_slice(arena, line, strcspn(line, "\n")));
	}
	return spellings;
}

static const struct part *standard_part(const struct library *library, enum part_kind kind,
					const char *name, int line)
{
	const struct library_section *section = find_section(library, kind, name);
	struct arena *arena = library->own->arena;

	if (!section)
		return NULL;

	struct part *part = mf_read_ini(arena, text_slice(arena, section->start, section->length))
				    .parts[kind]
				    .items;

	part->line = line;
	FOR_EACH (setting, part->settings)
		setting->line = line;
	return part;
}

static void inherit(struct arena *arena, struct part *heir, const struct part *part)
{
	PUSH(arena, heir->aliases, part->folded);
	FOR_EACH (setting, part->settings)
		if (!mf_setting(heir, setting->key))
			PUSH(arena, heir->settings, *setting);
}

const struct part *mf_library_part(const struct library *library, enum part_kind kind,
				   const char *name, int line)
{
	struct ini *ini = library->own;
	struct part *whole = NEW(ini->arena, struct part);

	for (int step = 0; step < LONGEST_CHAIN; step++) {
		int index = mf_find_part(ini, kind, name);
		/* `like` with a section's own name means the library's. */
		bool is_own = index >= 0 && !strings_contain(whole->aliases,
							     ini->parts[kind].items[index].folded);
		const struct part *part = is_own ? &ini->parts[kind].items[index]
						 : standard_part(library, kind, name, line);

		if (!part)
			break;
		if (!step)
			*whole = (struct part){kind, part->name, part->folded, part->line};
		inherit(ini->arena, whole, part);

		const struct setting *like = mf_setting(part, "like");

		if (!like && !(is_own && library->amends && mf_library_has(library, kind, name)))
			return whole;
		name = like ? like->value : name;
		line = like ? like->line : part->line;
	}
	FAULT(ini, line, "mafia.setup.no-part", ARG_TEXT("kind", mf_part_kinds[kind]),
	      ARG_TEXT("name", text_shorten(ini->arena, name, MAX_NAME_LENGTH)));
	return NULL;
}
