#include "mail/parse/attached.h"

#include <string.h>

#include "mail/parse/pattern.h"
#include "model/mail_markers.h"

/* A picture in a signature or a quote that is larger than this may be the sender's photo. */
#define LARGEST_LOGO_BYTES 100000

struct sorting {
	struct arena *arena;
	GHashTable *shown;   /* the content ids that the text refers to */
	struct strings kept; /* those of the pictures among the typed lines */
	struct incoming *incoming;
};

static const char *unescaped(struct arena *arena, const char *id)
{
	const char *plain = arena_adopt(arena, g_uri_unescape_string(id, NULL), g_free);

	return plain ? plain : id;
}

static void withhold(const struct sorting *sorting, const char *name, enum withholding why)
{
	if (sorting->incoming->withheld.count < MOST_ATTACHMENTS)
		PUSH(sorting->arena, sorting->incoming->withheld,
		     {file_name_clean(sorting->arena, name), why});
}

static bool is_clients_own(const struct mime_file *part)
{
	static struct pattern type = {"/(x-)?((pkcs7|pgp)-(signature|keys)|vcard|applefile)$"};
	static struct pattern name = {"^(smime\\.p7s|signature\\.asc)$"};

	return pattern_in(&type, part->type) || pattern_in(&name, part->file.name);
}

/* It shows its reader's secrets. */
static bool is_our_picture(const struct mime_file *part)
{
	static struct pattern name = {"(?-i)^picture\\d+\\.png$"}, id = {"^picture\\d+\\..*@"};

	return pattern_in(&name, part->file.name) || pattern_in(&id, part->content_id);
}

/* Exchange makes a file of all the text that follows an attachment: as a rule, the quote. */
static bool is_rest_of_text(const struct mime_file *part)
{
	static struct pattern name = {"^ATT\\d{5,}\\.(txt|html?)$"};

	return pattern_in(&name, part->file.name);
}

/* These hold a whole mail, and so perhaps a turn mail with its secrets and its key. */
static bool holds_mail(const struct mime_file *part)
{
	static struct pattern type = {
		"^message/|/(vnd\\.)?ms-(tnef|outlook)$|pkcs7-mime$|encrypted$"};
	static struct pattern name = {"^winmail\\.dat$|\\.(eml|msg|p7m)$"};

	return pattern_in(&type, part->type) || pattern_in(&name, part->file.name);
}

static const char *name_of(struct arena *arena, const struct mime_file *part)
{
	if (part->file.name)
		return part->file.name;
	if (text_starts(part->type, "image/"))
		return text_format(arena, "image.%s", part->type + strlen("image/"));
	return text_starts(part->type, "message/")    ? "forwarded.eml"
	       : text_equal(part->type, "text/plain") ? "text.txt"
						      : NULL;
}

static void sort_part(const struct sorting *sorting, const struct mime_file *part)
{
	struct incoming *incoming = sorting->incoming;
	struct attachment file = part->file;
	const char *id = part->content_id;
	bool is_typed = id && strings_contain(sorting->kept, id);
	bool is_elsewhere = !is_typed && id && g_hash_table_contains(sorting->shown, id) &&
			    !text_starts(part->type, "text/");

	file.name = name_of(sorting->arena, part);
	if (is_clients_own(part))
		return;
	if (is_our_picture(part)) {
		if (is_typed || (!id && part->is_marked_attached))
			withhold(sorting, file.name, WITHHELD_AS_OURS);
	} else if (is_rest_of_text(part)) {
		const char *text = text_clean(sorting->arena, file.bytes, file.size);

		if (*text_trim(sorting->arena, text) && !strstr(text, MARK_KEY_OPEN))
			withhold(sorting, file.name, WITHHELD_AS_ASIDE);
	} else if (holds_mail(part)) {
		withhold(sorting, file.name, WITHHELD_AS_MAIL);
	} else if (is_elsewhere) {
		if (file.size > LARGEST_LOGO_BYTES)
			withhold(sorting, file.name, WITHHELD_AS_ASIDE);
	} else if (incoming->files.count == MOST_ATTACHMENTS) {
		withhold(sorting, file.name, WITHHELD_AS_TOO_MANY);
	} else {
		attachments_add(sorting->arena, &incoming->files, file);
	}
}

static bool has_part(const struct mime *mime, const char *id)
{
	FOR_EACH (part, mime->files)
		if (text_equal(part->content_id, id))
			return true;
	return false;
}

/* Each picture has left a sign in the text, so the two can be counted off against each other. */
static void find_typed_pictures(struct sorting *sorting, const struct mime *mime,
				const struct typed_text *typed)
{
	struct strings sources = mime->rich.pictures;
	bool is_lost = false;

	FOR_EACH (place, typed->pictures) {
		const char *source =
			typed->picture_signs == sources.count ? sources.items[*place] : "";
		const char *id = g_ascii_strncasecmp(source, "cid:", strlen("cid:")) == 0
					 ? unescaped(sorting->arena, source + strlen("cid:"))
					 : NULL;

		if (id && sorting->kept.count < MOST_ATTACHMENTS && has_part(mime, id))
			PUSH(sorting->arena, sorting->kept, id);
		else
			is_lost = true;
		if (place == typed->pictures.items + MOST_ATTACHMENTS)
			break;
	}
	if (is_lost && sources.count)
		withhold(sorting, NULL, WITHHELD_AS_EMBEDDED);
}

void attached_sort(struct arena *arena, const struct mime *mime, const struct typed_text *typed,
		   struct incoming *incoming)
{
	static struct pattern reference = {"\\bcid:([^\\s\"'>\\])]+)"};
	g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
	struct sorting sorting = {arena, shown, .incoming = incoming};

	if (mime->files.count) {
		struct strings ids = pattern_groups(
			arena, &reference, *mime->rich.html ? mime->rich.html : mime->plain.text);

		FOR_EACH (id, ids)
			g_hash_table_add(shown, (char *)unescaped(arena, *id));
	}
	find_typed_pictures(&sorting, mime, typed);
	FOR_EACH (part, mime->files)
		sort_part(&sorting, part);
}
