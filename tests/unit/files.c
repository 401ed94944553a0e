#include "unit.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

#include "files/file_ref.h"
#include "files/photo.h"
#include "files/zip.h"
#include "i18n/format.h"
#include "i18n/language.h"

#define FILE_OF(name, bytes) ((struct attachment){name, bytes, sizeof(bytes) - 1})

static const struct zip_limits limits = {.files = 4, .file_bytes = 1000, .total_bytes = 2500};

static void a_name_is_safe_in_a_folder_and_a_header(void **state)
{
	static const struct {
		const char *given, *kept;
	} names[] = {
		{"карта №1.png", "карта №1.png"},
		{"C:\\Users\\ann\\map.png", "map.png"},
		{"../../.ssh/.config", "config"},
		{"a\r\nBcc: b", "a Bcc_ b"},
		{"e\u0301\xe2\x80\xaegpj.exe\xe2\x80\xac", "\u00e9gpj.exe"},
		{"end. . ", "end"},
		{"..", "file"},
		{NULL, "file"},
	};
	g_autofree char *longest = g_strnfill(400, 'x');
	const char *cut = file_name_clean(*state, text_format(*state, "я%s.jpeg", longest));
	struct attachments files = {0};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		assert_string_equal(file_name_clean(*state, names[i].given), names[i].kept);
	assert_true(strlen(cut) == 150 && text_ends(cut, "x.jpeg"));
	attachments_add(*state, &files, FILE_OF("Map.png", ""));
	attachments_add(*state, &files, FILE_OF("map.png", ""));
	assert_string_equal(files.items[1].name, "map (2).png");
}

static void text_is_told_from_other_bytes(void **state)
{
	assert_string_equal(attachment_text(*state, &FILE_OF("a", "\xef\xbb\xbfgo\r\n")), "go\n");
	assert_string_equal(attachment_text(*state, &FILE_OF("a", "\xff\xfeg\0o\0")), "go");
	assert_string_equal(attachment_text(*state, &(struct attachment){"a", "\xb3", 1, "latin2"}),
			    "ł");
	assert_null(attachment_text(*state, &FILE_OF("a", "PK\0\0")));
	assert_null(attachment_text(*state, &FILE_OF("a", "\xb3\xf3")));
}

static void sizes_are_worded(void **state)
{
	static const struct {
		int64_t bytes;
		const char *words;
	} sizes[] = {{0, "0 B"},          {999, "999 B"},        {1049, "1 KB"},
		     {12345, "12.3 KB"},  {123456, "123 KB"},    {1500000, "1.5 MB"},
		     {30000000, "30 MB"}, {10000000000, "10 GB"}};

	for (size_t i = 0; i < COUNT_OF(sizes); i++)
		assert_string_equal(
			message_words(*state, file_size_message(*state, sizes[i].bytes), NULL),
			sizes[i].words);
}

/* A zip of files with these names, each of `size` zeroes. */
static struct attachment zip_of(struct arena *arena, const char *names, size_t size)
{
	struct strings paths = text_words(arena, names);
	struct attachments files = {0};

	FOR_EACH (path, paths)
		PUSH(arena, files, {*path, arena_alloc(arena, size), size});
	return zip_write(arena, "turn.zip", files);
}

/* The paths, or the id of the refusal. */
static const char *unpacked(struct arena *arena, struct attachment zip)
{
	struct attachments files;
	const struct message *wrong = zip_read(arena, &zip, limits, &files);
	struct strings paths = {0};

	zip_drop_top_folders(files, text_words(arena, "reports"));
	FOR_EACH (file, files)
		PUSH(arena, paths, file->name);
	assert_true(!wrong || !files.count);
	return wrong ? wrong->id : strings_join(arena, paths, " ");
}

static void a_zip_stays_in_its_folder_and_its_limits(void **state)
{
	static const struct {
		const char *names;
		size_t size;
		const char *result;
	} zips[] = {
		{"turn/reports/1/карта.png turn/reports/./all/a", 9,
		 "reports/1/карта.png reports/all/a"},
		{"reports\\1\\a __MACOSX/reports/._a reports/.DS_Store", 9, "reports/1/a"},
		{"a b/../../c", 9, "unzip.outside"},
		{"..\\a", 9, "unzip.outside"},
		{"/tmp/a", 9, "unzip.outside"},
		{"C:\\a", 9, "unzip.outside"},
		{"a A", 9, "unzip.twice"},
		{"a a/b", 9, "unzip.twice"},
		{"a/b a", 9, "unzip.twice"},
		{"a b c d", 625, "a b c d"},
		{"a b c d", 626, "unzip.big"},
		{"a b c d e", 0, "unzip.many"},
		{"a", 1000, "a"},
		{"a", 5000000, "unzip.big-file"},
	};
	struct attachment cut = zip_of(*state, "a b", 500);

	for (size_t i = 0; i < COUNT_OF(zips); i++)
		assert_string_equal(unpacked(*state, zip_of(*state, zips[i].names, zips[i].size)),
				    zips[i].result);
	cut.size -= 30;
	assert_string_equal(unpacked(*state, cut), "unzip.damaged");
	assert_string_equal(unpacked(*state, FILE_OF("a.zip", "")), "unzip.damaged");
}

/* As other programs write one: with an empty file of this name and mode. */
static struct attachment foreign_zip(struct arena *arena, const char *name, mode_t mode)
{
	struct archive *archive = archive_write_new();
	struct archive_entry *entry = archive_entry_new();
	char *bytes = arena_alloc(arena, 20000);
	size_t size;

	archive_write_set_format_zip(archive);
	archive_write_set_bytes_in_last_block(archive, 1);
	archive_write_open_memory(archive, bytes, 20000, &size);
	archive_entry_set_pathname(entry, name);
	archive_entry_set_mode(entry, mode);
	archive_entry_set_symlink(entry, "../secret.key");
	archive_write_header(archive, entry);
	archive_write_free(archive);
	archive_entry_free(entry);
	return (struct attachment){"turn.zip", bytes, size};
}

static void a_link_is_refused_and_a_name_from_windows_is_read(void **state)
{
	assert_string_equal(unpacked(*state, foreign_zip(*state, "a", AE_IFLNK | 0777)),
			    "unzip.link");

	const struct language *previous = language_use(language_find("ru"));

	assert_string_equal(
		unpacked(*state, foreign_zip(*state, "\xaa\xa0\xe0\xe2\xa0", AE_IFREG | 0644)),
		"карта");
	language_use(previous);
}

#define EXIF(second_tag)                                                                           \
	"\xff\xe1\0\x2a"                                                                           \
	"Exif\0\0II*\0\x08\0\0\0\x02\0"                                                            \
	"\x12\x01\x03\0\x01\0\0\0\x06\0\0\0" second_tag "\x04\0\x01\0\0\0N51"
#define PICTURE "\xff\xdb\0\x04qq\xff\xda\0\x03xpixels\xff\0\xff\xd0more\xff\xd9"

static void a_photo_loses_its_place_and_stays_upright(void **state)
{
	struct attachment photo = FILE_OF("a.jpg", "\xff\xd8" EXIF("\x25\x88") "!" PICTURE "film");
	struct attachment placeless = FILE_OF("a.jpg", "\xff\xd8" EXIF("\x0f\x01") "!" PICTURE);
	struct attachment expected =
		FILE_OF("a.jpg", "\xff\xd8\xff\xe1\0\x22"
				 "Exif\0\0MM\0*\0\0\0\x08\0\x01"
				 "\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0" PICTURE);
	struct bare_photo bare;

	assert_true(photo_strip(*state, &photo, &bare) && bare.had_place);
	assert_int_equal(bare.file.size, expected.size);
	assert_memory_equal(bare.file.bytes, expected.bytes, expected.size);
	assert_true(photo_strip(*state, &placeless, &bare) && !bare.had_place);
	assert_false(photo_strip(*state, &FILE_OF("a.jpg", "GIF89a"), &bare));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_name_is_safe_in_a_folder_and_a_header),
		UNIT(text_is_told_from_other_bytes),
		UNIT(sizes_are_worded),
		UNIT(a_zip_stays_in_its_folder_and_its_limits),
		UNIT(a_link_is_refused_and_a_name_from_windows_is_read),
		UNIT(a_photo_loses_its_place_and_stays_upright),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
