// Usage: harness CONTROL_SOCKET UNIT...
//
// Loads libtorch and the units once, then forks a server on demand, so that a restart after a crash
// is cheap. A message on the control socket that carries a socket starts a server on that socket;
// one that carries none ends the server, and is answered with its wait status.
#include <ATen/Parallel.h>
#include <c10/util/Logging.h>
#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>

#include "trial.h"
#include "wire.h"

namespace parity {
namespace {

class SilentWarnings : public c10::WarningHandler {
  void process(const c10::Warning&) override {}
};

constexpr size_t kMaxBatchBytes = 1 << 22;

size_t bytes_in(const Value& value) {
  size_t bytes = value.text.size();
  for (const Value& item : value.items) bytes += bytes_in(item);
  return bytes;
}

// A list of requests gets a list of observations, which ends early once it is large.
Value answer(const Value& requests) {
  Value answers = Value::of(Value::Kind::List);
  size_t bytes = 0;
  for (const Value& one : requests.items) {
    bytes += bytes_in(answers.append(observe(one)).items.back());
    if (bytes > kMaxBatchBytes) break;
  }
  return answers;
}

[[noreturn]] void serve(int socket) {
  SilentWarnings silent;
  c10::WarningUtils::set_warning_handler(&silent);
  // No backtrace is reported, and autograd would look up the symbols of each.
  c10::SetStackTraceFetcher([] { return std::string(); });
  at::set_num_threads(1);
  while (const auto requests = read_frame(socket)) write_frame(socket, answer(*requests));
  ::_exit(0);
}

// False once the other end has closed. `socket` is -1 if the message carried none.
bool receive_command(int control, int& socket) {
  char byte;
  iovec data{&byte, 1};
  alignas(cmsghdr) char space[CMSG_SPACE(sizeof socket)];
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = space;
  message.msg_controllen = sizeof space;
  if (::recvmsg(control, &message, 0) <= 0) return false;
  socket = -1;
  if (cmsghdr* carried = CMSG_FIRSTHDR(&message))
    std::memcpy(&socket, CMSG_DATA(carried), sizeof socket);
  return true;
}

int end_server(pid_t& server) {
  int status = 0;
  if (server > 0) {
    ::kill(server, SIGKILL);
    ::waitpid(server, &status, 0);
  }
  server = 0;
  return status;
}

void fork_servers(int control) {
  pid_t server = 0;
  write_frame(control, Value::string("ready"));
  for (int socket; receive_command(control, socket);) {
    if (socket < 0) {
      write_frame(control, Value::number(end_server(server)));
      continue;
    }
    server = ::fork();
    if (server == 0) {
      ::close(control);
      serve(socket);
    }
    ::close(socket);
  }
  end_server(server);
}

}  // namespace
}  // namespace parity

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("This program is started by torch-parity.\n", stderr);
    return 2;
  }
  const rlimit no_core_dumps{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core_dumps);
  std::signal(SIGPIPE, SIG_IGN);
  for (int i = 2; i < argc; ++i) {
    if (::dlopen(argv[i], RTLD_LAZY) == nullptr) {
      std::fprintf(stderr, "%s\n", ::dlerror());
      return 2;
    }
  }
  parity::fork_servers(std::atoi(argv[1]));
  ::_exit(0);
}
