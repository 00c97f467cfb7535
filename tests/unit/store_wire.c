/* Against a server of our own, which says what no sound Redis would. */
#include "server/store/links.h"
#include "server/store/redis.h"
#include "tests/unit/store.h"

#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

enum sequel { HANG_UP, SAY_NOTHING, TRICKLE, FLOOD };

static const struct script {
    const char *reply;
    enum sequel sequel;
    enum backend_result result;
    const char *cause;
} scripts[] = {
    {"-LOADING the dataset\r\n", SAY_NOTHING, BACKEND_FAILED, "LOADING"},
    {"$1000000\r\n", TRICKLE, BACKEND_FAILED, "no answer within"},
    {"$1000\r\npart", HANG_UP, BACKEND_FAILED, "closed the connection"},
    {"$999999999999999999999\r\n", FLOOD, BACKEND_FOREIGN, "too long"},
    {"$2000000000\r\n", SAY_NOTHING, BACKEND_FOREIGN, "too long"},
    {"*2000000000\r\n", SAY_NOTHING, BACKEND_FAILED, "not answer as Redis does"},
    {"+", FLOOD, BACKEND_FAILED, "not answer as Redis does"},
    {"+OK\r\n", SAY_NOTHING, BACKEND_FAILED, "not answer as Redis does"},
    {"HTTP/1.1 400", SAY_NOTHING, BACKEND_FAILED, "not answer as Redis does"},
    {"$ten\r\n", SAY_NOTHING, BACKEND_FAILED, "length"},
};

static const struct script *script;
static int listener;

static bool tell(int client, const char *text) {
    return send(client, text, strlen(text), MSG_NOSIGNAL) > 0;
}

/* The probe asks for the key of zeros, and gets a fair answer. */
static void converse(int client) {
    for (;;) {
        char command[200] = "";
        if (read(client, command, sizeof command - 1) <= 0)
            return;
        if (!strstr(command, ":00000000"))
            break;
        tell(client, "$-1\r\n");
    }
    tell(client, script->reply);
    struct pollfd closing = {client, .events = POLLIN};
    if (script->sequel == SAY_NOTHING)
        poll(&closing, 1, -1);
    while (script->sequel >= TRICKLE && tell(client, "x"))
        poll(&closing, 1, script->sequel == TRICKLE);
}

static void *play(void *context) {
    for (int client; (client = accept(listener, NULL, NULL)) >= 0; close(client))
        converse(client);
    return context;
}

TEST_EACH(a_read_ends_whatever_the_server_says, COUNT_OF(scripts)) {
    const struct held_port port = hold_port();
    script = &scripts[_i];
    listener = port.socket;
    pthread_t player;
    ck_assert(listen(listener, 16) == 0 && pthread_create(&player, NULL, play, NULL) == 0);

    const uint64_t timeout = (script->sequel == TRICKLE ? 100 : PATIENT_MS) * CLOCK_MILLISECOND;
    struct links *links = links_create(
        redis_create(lasting_job(), format("redis://127.0.0.1:%d", port.number), timeout));
    struct failure fault;
    AWAIT(links_renew(links, &fault));
    const struct digest key = item_key(1);
    ck_assert_int_eq(links_get(links, &key, &(struct blob){0}, &fault), script->result);
    EXPECT_CONTAINS(fault.detail, script->cause);

    links_destroy(links);
    shutdown(listener, SHUT_RDWR);
    pthread_join(player, NULL);
}
