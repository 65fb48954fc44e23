// Each scenario runs on libuv's sockets and on the virtual ones, which must tell the same story turn by turn.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <random>

#include "core/driver/real/captured_child.hpp"
#include "core/driver/real/real_driver.hpp"
#include "core/driver/virtual/virtual_driver.hpp"
#include "core/loop/simple_program.hpp"
#include "core/loop/uv_loop.hpp"
#include "phases/node/loop_network.hpp"

namespace phaseloop::node {
namespace {

using Story = std::vector<std::string>;
using testing::ElementsAre;

std::string outcome_of(Status status) { return status == 0 ? "ok" : uv_err_name(status); }

class Stage {
 public:
  Stage(bool is_virtual, int release)
      : driver_(is_virtual ? std::unique_ptr<Driver>(std::make_unique<VirtualDriver>(
                                 uv_.get(), chooser_, monitor_, costs_, Reach{.start_child = start_captured_child}))
                           : std::make_unique<RealDriver>(uv_.get(), chooser_, monitor_)),
        loop_(*driver_, program_, *profile_for_release(release)),
        network_(loop_) {
    std::signal(SIGPIPE, SIG_IGN);
  }

  Loop& loop() { return loop_; }
  LoopNetwork& network() { return network_; }
  void note(const std::string& event) { story_.push_back(event); }
  StatusCallback noting(const std::string& event) {
    return [this, event](Status status) { note(event + " " + outcome_of(status)); };
  }

  StreamSocket& adopt(std::unique_ptr<StreamSocket> socket, const std::string& name) {
    socket->set_no_delay(true);
    socket->set_reader([this, name](Result<std::string_view> bytes) {
      note(name + " reads " + (bytes ? std::string(*bytes) : outcome_of(bytes.error())));
    });
    socket->set_referenced(false);
    return *streams.emplace_back(std::move(socket));
  }

  Address listen() {
    StreamSocket& server = adopt(network_->open_stream(StreamKind::tcp), "server");
    server.bind({.host = "127.0.0.1"});
    server.listen([this](std::unique_ptr<StreamSocket> peer) {
      note("accepts");
      adopt(std::move(peer), "peer " + std::to_string(streams.size())).start_reading();
    });
    return *server.local_address();
  }

  StreamSocket& connect(const Address& address) {
    const std::string name = "client " + std::to_string(streams.size());
    StreamSocket& client = adopt(network_->open_stream(StreamKind::tcp), name);
    client.connect(address, [this, name, &client](Status status) {
      note(name + " connects " + outcome_of(status));
      if (status == 0) client.start_reading();
    });
    return client;
  }

  // Runs the loop for some turns, with `each_turn` in every check phase.
  Story play(int turns, const std::function<void(int)>& each_turn = [](int) {}) {
    const std::function<void(int)> schedule = [&](int turn) {
      loop_.set_immediate(returning([&, turn] {
        note("|");
        each_turn(turn);
        if (turn + 1 < turns) schedule(turn + 1);
      }));
    };
    if (turns > 0) schedule(0);
    loop_.run();
    return story_;
  }

 private:
  BorrowedLoop uv_;
  Chooser chooser_;
  Monitor monitor_;
  CostTable costs_;
  SimpleProgram program_{monitor_};
  std::unique_ptr<Driver> driver_;
  Loop loop_;
  LoopNetwork network_;
  Story story_;

 public:
  std::vector<std::unique_ptr<StreamSocket>> streams;
};

class NetworkTest : public testing::TestWithParam<bool> {};

INSTANTIATE_TEST_SUITE_P(, NetworkTest, testing::Bool(),
                         [](const auto& row) { return row.param ? "virtual" : "real"; });

TEST_P(NetworkTest, AServerAcceptsOneConnectionATurnFromNode20) {
  const auto story_on = [&](int release) {
    Stage stage(GetParam(), release);
    const Address address = stage.listen();
    stage.connect(address);
    stage.connect(address);
    return stage.play(2);
  };
  EXPECT_THAT(story_on(24),
              ElementsAre("accepts", "client 1 connects ok", "client 2 connects ok", "|", "accepts", "|"));
  EXPECT_THAT(story_on(18),
              ElementsAre("accepts", "accepts", "client 1 connects ok", "client 2 connects ok", "|", "|"));
}

TEST_P(NetworkTest, ClosingCancelsAConnectionInProgress) {
  Stage stage(GetParam(), 24);
  stage.connect(stage.listen()).close([&] { stage.note("closed"); });
  EXPECT_THAT(stage.play(1), ElementsAre("accepts", "|", "client 1 connects ECANCELED", "closed"));
}

TEST_P(NetworkTest, ADatagramsCallbackIsPendingAndItsArrivalIsInPoll) {
  Stage stage(GetParam(), 24);
  const auto socket = stage.network()->open_datagram();
  socket->bind({.host = "127.0.0.1"});
  socket->set_referenced(false);
  socket->start_receiving([&](std::string_view bytes, const Address& sender) {
    EXPECT_EQ(sender, socket->local_address());
    stage.note("receives " + std::string(bytes));
  });
  socket->send("x", *socket->local_address(), stage.noting("sent"));
  EXPECT_THAT(stage.play(1), ElementsAre("sent ok", "receives x", "|"));
}

TEST_P(NetworkTest, AChildEchoesItsInputAndExits) {
  Stage stage(GetParam(), 24);
  const ChildCommand command{.file = "/bin/sh",
                             .arguments = {"sh", "-c", "read word; printf $word; exit 3"},
                             .descriptors = {ChildCommand::piped, ChildCommand::piped}};
  auto spawned =
      stage.network()->spawn(command, [&](ChildExit exit) { stage.note("exits " + std::to_string(exit.code)); });
  ASSERT_TRUE(spawned);
  ASSERT_EQ(spawned->pipes[0]->try_write("hi\n"), 3);
  StreamSocket& output = stage.adopt(std::move(spawned->pipes[1]), "parent");
  output.set_referenced(true);
  output.start_reading();
  EXPECT_THAT(stage.play(0), testing::UnorderedElementsAre("parent reads hi", "parent reads EOF", "exits 3"));
}

TEST(VirtualNetworkTest, ReachesOnlyItsOwnListeners) {
  Stage machine(false, 24);
  Stage stage(true, 24);
  stage.connect(machine.listen());
  EXPECT_THAT(stage.play(0), ElementsAre("client 0 connects ECONNREFUSED"));
  EXPECT_THAT(machine.play(1), ElementsAre("|"));
}

// Writes, shutdowns, closes and pauses on two connections, a few in each turn.
Story random_traffic(bool is_virtual, int release, unsigned seed) {
  Stage stage(is_virtual, release);
  const Address address = stage.listen();
  stage.connect(address);
  stage.connect(address);
  std::mt19937 random(seed);
  std::array<bool, 5> closed{};
  std::array<bool, 5> ended{};
  return stage.play(12, [&](int turn) {
    for (int action = 0; action < 2 && turn >= 2 && turn < 9; ++action) {
      const std::size_t index = 1 + (random() % 4);
      const unsigned choice = random() % 8;
      const std::string name = std::to_string(index);
      StreamSocket& socket = *stage.streams.at(index);
      if (closed.at(index) || (ended.at(index) && choice != 0)) continue;
      if (choice == 0) {
        closed.at(index) = true;
        socket.close([&stage, name] { stage.note(name + " closed"); });
      } else if (choice == 1) {
        ended.at(index) = true;
        socket.shutdown([](Status) {});
      } else {
        // Node destroys a socket at its first error.
        ended.at(index) = !socket.try_write(name);
      }
    }
  });
}

TEST(VirtualNetworkTest, OrdersRandomTrafficAsTheKernelDoes) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Story predicted = random_traffic(true, 24, seed);
    // On a busy machine the kernel can put off a loopback delivery, so one real run in several must agree.
    Story observed;
    for (int attempt = 0; attempt < 5 && observed != predicted; ++attempt) observed = random_traffic(false, 24, seed);
    ASSERT_EQ(predicted, observed) << "seed " << seed;
  }
}

}  // namespace
}  // namespace phaseloop::node
