#include "base/mime_library.h"

#include <pthread.h>

void mime_library_start(void)
{
	static pthread_once_t started = PTHREAD_ONCE_INIT;

	pthread_once(&started, g_mime_init);
}
