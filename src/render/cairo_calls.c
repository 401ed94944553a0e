#include "render/cairo_calls.h"

#include <dlfcn.h>
#include <pthread.h>

#include "base/log.h"

#define FIND(name) cairo.name = (__typeof__(cairo.name))find(library, "cairo_" #name);

struct cairo_calls cairo;
static bool is_loaded;

static void *find(void *library, const char *name)
{
	void *function = is_loaded ? dlsym(library, name) : NULL;

	is_loaded = function != NULL;
	return function;
}

static void load(void)
{
	void *library = dlopen("libcairo.so.2", RTLD_NOW);

	is_loaded = library != NULL;
	CAIRO_CALLS(FIND)
	if (!is_loaded)
		log_error("the pictures of mail will be blank: %s", dlerror());
}

bool cairo_calls_load(void)
{
	static pthread_once_t tried = PTHREAD_ONCE_INIT;

	pthread_once(&tried, load);
	return is_loaded;
}
