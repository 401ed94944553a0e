#include "table/documents/turn_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

audience_t seats_to_report_to(const struct table *table)
{
	const struct phase_info *phase = &table->phase_info;
	audience_t unknown = audience_minus(phase->waiting, phase->newcomers);

	return audience_minus(audience_up_to(table->row.seats),
			      audience_union(phase->out, unknown));
}

const char *folder_seats(const struct table *table)
{
	const struct phase_info *phase = &table->phase_info;
	struct members players = table_players(table);
	audience_t listed = audience_union(seats_to_report_to(table), phase->out);
	struct buffer lines = {table->arena};

	FOR_EACH (player, players) {
		seat_t seat = (*player)->seat;

		if (!audience_has(listed, seat))
			continue;
		buffer_format(&lines, "%d\t%s\t%s\n", seat, (*player)->nick,
			      audience_has(phase->out, seat)         ? "left"
			      : audience_has(phase->newcomers, seat) ? "new"
								     : "playing");
	}
	return buffer_text(&lines);
}

void folder_add_document(struct arena *arena, struct listing *listing, const char *prefix,
			 const struct document *document)
{
	bool is_sheet = document->kind == DOCUMENT_SHEET;
	const char *place =
		text_format(arena, "%s%s/%s", prefix, is_sheet ? FOLDER_ORDERS : FOLDER_REPORTS,
			    reader_word(arena, document->owner));
	const struct file_ref *text = &document->text.ref;

	if (text->id)
		PUSH(arena, *listing,
		     {text_format(arena, "%s%s.%s", place, is_sheet ? "" : "/" FOLDER_MESSAGE,
				  document_is_markdown(document) ? "md" : "txt"),
		      text->id, .size = text->size});
	FOR_EACH (file, document->files)
		PUSH(arena, *listing,
		     {text_format(arena, "%s/%s", place, file->ref.name), file->ref.id,
		      .size = file->ref.size});
}

struct listing folder_of_sheets(const struct table *table, int turn)
{
	const char *seats = folder_seats(table);
	struct documents sheets = table_sheets(table, turn);
	struct listing listing = {0};

	PUSH(table->arena, listing, {FOLDER_SEATS, .text = seats, .size = (int64_t)strlen(seats)});
	FOR_EACH (sheet, sheets)
		folder_add_document(table->arena, &listing, "", sheet);
	return listing;
}

static void close_quietly(int descriptor)
{
	int cause = errno;

	close(descriptor);
	errno = cause;
}

/* Takes the parent's descriptor over. */
static int enter(int parent, const char *name)
{
	int folder = mkdirat(parent, name, 0700) == 0 || errno == EEXIST
			     ? openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
			     : -1;

	close_quietly(parent);
	return folder;
}

static bool write_all(int descriptor, const struct attachment *file)
{
	for (size_t done = 0; done < file->size;) {
		ssize_t written = write(descriptor, file->bytes + done, file->size - done);

		if (written < 0 && errno != EINTR)
			return false;
		done += written > 0 ? (size_t)written : 0;
	}
	return true;
}

static bool write_under(struct arena *arena, int top, const char *path,
			const struct attachment *file)
{
	struct strings parts = text_split(arena, path, '/');
	const char *name = parts.items[parts.count - 1];
	int folder = fcntl(top, F_DUPFD_CLOEXEC, 0);

	for (size_t i = 0; folder >= 0 && i + 1 < parts.count; i++)
		folder = enter(folder, parts.items[i]);
	if (folder < 0)
		return false;

	int out = unlinkat(folder, name, 0) == 0 || errno == ENOENT
			  ? openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)
			  : -1;

	close_quietly(folder);
	if (out < 0)
		return false;
	if (write_all(out, file))
		return close(out) == 0;
	close_quietly(out);
	return false;
}

/* A seat that has sent nothing must not seem to have sent last turn's sheet again. */
static bool clear_orders(struct arena *arena, int top, const char *folder)
{
	int orders = enter(fcntl(top, F_DUPFD_CLOEXEC, 0), FOLDER_ORDERS);

	if (orders < 0)
		return false;
	close(orders);

	const char *path = text_format(arena, "%s/" FOLDER_ORDERS, folder), *name;
	g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
	bool is_clear = entries != NULL;

	while (is_clear && (name = g_dir_read_name(entries))) {
		const char *rest = name + strspn(name, "0123456789");

		if (rest > name && (!*rest || text_equal(rest, ".txt")))
			is_clear = file_remove_tree(text_format(arena, "%s/%s", path, name));
	}
	return is_clear;
}

static const struct message *write_failure(struct arena *arena, const char *folder,
					   const char *path)
{
	const char *cause = g_strerror(errno);

	return MESSAGE(arena, "folder.unwritable", ARG_TEXT("cause", cause),
		       ARG_TEXT("path", text_format(arena, "%s/%s", folder, path)));
}

const struct message *folder_write(const struct table *table, struct listing listing,
				   const char *folder)
{
	int top = g_mkdir_with_parents(folder, 0700) == 0
			  ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
			  : -1;

	if (top < 0)
		return write_failure(table->arena, folder, "");

	const struct message *wrong = clear_orders(table->arena, top, folder)
					      ? NULL
					      : write_failure(table->arena, folder, FOLDER_ORDERS);

	for (size_t i = 0; !wrong && i < listing.count; i++) {
		const struct listed_file *listed = &listing.items[i];
		struct arena *scratch = arena_new();
		struct attachment file;

		if (!listed_file_load(table->transaction->db, scratch, listed, &file))
			wrong = MESSAGE(table->arena, "attached.gone",
					ARG_TEXT("name", listed->path));
		else if (!write_under(scratch, top, listed->path, &file))
			wrong = write_failure(table->arena, folder, listed->path);
		arena_free(scratch);
	}
	close(top);
	return wrong;
}
