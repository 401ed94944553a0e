#include "cli/referee/check_output.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file_logged.h"
#include "base/log.h"
#include "i18n/format.h"

#define MOST_ITEMS 8
#define COLUMNS 96

struct printer {
	struct arena *arena;
	const struct check *check;
	const char *game_path;
	const char *folder; /* of the scripts, once there is one */
	int scripts;
};

/* Breaks it into lines. The first starts with the indent, and the others with two spaces. */
static void print_paragraph(struct arena *arena, const char *indent, const char *text)
{
	struct strings words = text_words(arena, text);
	long column = 0;

	FOR_EACH (word, words) {
		long length = g_utf8_strlen(*word, -1);

		if (!column || column + 1 + length > COLUMNS)
			column = printf("%s", column ? "\n  " : indent);
		else
			column += printf(" ");
		fputs(*word, stdout);
		column += length;
	}
	putchar('\n');
}

static const char *words(struct arena *arena, const struct message *message)
{
	return message_words(arena, message, NULL);
}

/* Through the link, a script names the game in one word, and plays it as it is later mended. */
static const char *make_folder(const struct printer *printer)
{
	struct arena *arena = printer->arena;
	g_autofree char *target = g_canonicalize_filename(printer->game_path, NULL);
	const char *folder =
		arena_adopt(arena, g_dir_make_tmp("turnpost-check-XXXXXX", NULL), g_free);

	if (folder &&
	    symlink(target, text_format(arena, "%s/%s", folder, printer->check->path)) == 0)
		return folder;
	log_error("cannot keep the referee's scripts in %s: %m", g_get_tmp_dir());
	return NULL;
}

static void print_script(struct printer *printer, const char *script)
{
	struct arena *arena = printer->arena;

	if (!printer->scripts++)
		printer->folder = make_folder(printer);
	if (!printer->folder)
		return;

	const char *path = text_format(arena, "%s/%d.case", printer->folder, printer->scripts);

	if (save_file(path, script, strlen(script), PUBLIC_FILE))
		printf("  %s\n",
		       words(arena, MESSAGE(arena, "checker.repeat", ARG_TEXT("path", path))));
}

static void print_finding(struct printer *printer, const struct finding *finding)
{
	struct arena *arena = printer->arena;
	struct strings paragraphs = text_split(arena, finding->words, '\n');

	printf("%s%s%s\n", finding->weight == WEIGHT_FAULT ? "Fault" : "Note",
	       finding->place ? " in " : "", finding->place ? finding->place : "");
	FOR_EACH (paragraph, paragraphs)
		print_paragraph(arena, "  ", *paragraph);
	for (size_t i = 0; i < MIN(finding->items.count, MOST_ITEMS); i++)
		printf("    %s\n", finding->items.items[i]);
	if (finding->items.count > MOST_ITEMS)
		printf("    %s\n",
		       words(arena, MESSAGE(arena, "checker.more",
					    ARG_NUMBER("n", finding->items.count - MOST_ITEMS))));
	if (finding->moment) {
		print_paragraph(arena, "  ", finding->moment);
		print_script(printer, finding->script);
	}
	putchar('\n');
}

static void print_disclosures(struct arena *arena, const struct check *check)
{
	if (!findings_count(check, WEIGHT_DISCLOSURE))
		return;
	puts(words(arena, MESSAGE(arena, "checker.disclosures")));
	FOR_EACH (finding, check->findings) {
		if (finding->weight != WEIGHT_DISCLOSURE)
			continue;

		const char *what =
			finding->place ? text_format(arena, "%s %s", finding->place, finding->words)
				       : finding->words;

		if (finding->items.count)
			what = words(arena,
				     MESSAGE(arena, "checker.depends-on", ARG_TEXT("what", what),
					     ARG_TEXT("causes",
						      strings_join(arena, finding->items, ", "))));
		print_paragraph(arena, "- ", what);
	}
	putchar('\n');
}

void print_check_report(struct arena *arena, const struct check_report *report, const char *path)
{
	const struct check *check = &report->check;
	struct printer printer = {arena, check, path};
	size_t faults = findings_count(check, WEIGHT_FAULT);

	/* The faults come last, where a terminal leaves them in sight. */
	print_disclosures(arena, check);
	FOR_EACH (finding, check->findings)
		if (finding->weight == WEIGHT_NOTE)
			print_finding(&printer, finding);
	FOR_EACH (finding, check->findings)
		if (finding->weight == WEIGHT_FAULT)
			print_finding(&printer, finding);
	if (report->games)
		puts(words(arena,
			   MESSAGE(arena, "checker.played", ARG_NUMBER("games", report->games),
				   ARG_NUMBER("ended", report->ended),
				   ARG_NUMBER("phases", report->phases),
				   ARG_NUMBER("twins", report->twins))));
	if (!faults && report->games < report->planned)
		puts(words(arena, MESSAGE(arena, "checker.out-of-time",
					  ARG_NUMBER("planned", report->planned))));
	puts(words(arena, MESSAGE(arena, faults ? "checker.failed" : "checker.passed",
				  ARG_NUMBER("n", (int64_t)faults))));
}
