#include "base/file_logged.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"

#define PRIVATE_FILE 0600
#define PRIVATE_FOLDER 0700

static bool fail_to(const char *verb, const char *path)
{
	log_error("cannot %s %s: %m", verb, path);
	return false;
}

bool load_file(const char *path, struct buffer *contents)
{
	return file_read(path, contents) || fail_to("read", path);
}

bool load_input(const char *path, struct buffer *contents)
{
	if (!text_equal(path, "-"))
		return load_file(path, contents);
	return file_read_descriptor(STDIN_FILENO, SIZE_MAX, contents, NULL) ||
	       fail_to("read", "standard input");
}

bool load_if_there(const char *path, struct buffer *contents)
{
	return file_read(path, contents) || errno == ENOENT || fail_to("read", path);
}

bool save_file(const char *path, const void *bytes, size_t size, mode_t mode)
{
	return file_write(path, bytes, size, mode) || fail_to("write", path);
}

bool save_private(const char *path, const char *text)
{
	return save_file(path, text, strlen(text), PRIVATE_FILE);
}

bool make_private_folder(const char *path)
{
	return g_mkdir_with_parents(path, PRIVATE_FOLDER) == 0 || fail_to("write in", path);
}
