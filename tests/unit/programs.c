#include "unit.h"

#include <glib.h>

#include "base/file.h"
#include "store/db/pg_binaries.h"

static const char *const installed[] = {"9.6/bin/pg_ctl", "15/bin/pg_ctl", "17/bin/pg_ctl",
					"18/bin/psql"};
static char *shelf;

static int fill_shelf(void **state)
{
	(void)state;
	shelf = g_dir_make_tmp(NULL, NULL);
	for (size_t i = 0; i < COUNT_OF(installed); i++) {
		g_autofree char *program = g_build_filename(shelf, installed[i], NULL);
		g_autofree char *folder = g_path_get_dirname(program);

		if (g_mkdir_with_parents(folder, 0700) != 0 || !file_write(program, "", 0, 0700))
			return -1;
	}
	return 0;
}

static int remove_shelf(void **state)
{
	(void)state;
	file_remove_tree(shelf);
	g_free(shelf);
	return 0;
}

static const char *folder_of(struct arena *arena, const char *version)
{
	return text_format(arena, "%s/%s/bin", shelf, version);
}

static void a_new_cluster_gets_the_newest_server(void **state)
{
	struct program_places places = {folder_of(*state, "15"), shelf};

	assert_string_equal(programs_choose(*state, places, NULL), folder_of(*state, "17"));
	places.built_with = "/nowhere";
	assert_string_equal(programs_choose(*state, places, NULL), folder_of(*state, "17"));
}

static void an_old_cluster_gets_its_own_version_or_none(void **state)
{
	struct program_places places = {folder_of(*state, "17"), shelf};

	assert_string_equal(programs_choose(*state, places, "15"), folder_of(*state, "15"));
	assert_null(programs_choose(*state, places, "13"));
}

static void without_a_shelf_the_build_decides(void **state)
{
	struct program_places places = {folder_of(*state, "15"), "/nowhere"};

	assert_string_equal(programs_choose(*state, places, NULL), places.built_with);
	assert_string_equal(programs_choose(*state, places, "15"), places.built_with);
	places.built_with = folder_of(*state, "18");
	assert_null(programs_choose(*state, places, NULL));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_new_cluster_gets_the_newest_server),
		UNIT(an_old_cluster_gets_its_own_version_or_none),
		UNIT(without_a_shelf_the_build_decides),
	};

	return cmocka_run_group_tests(tests, fill_shelf, remove_shelf);
}
