from runtime.clock import RealClock
from runtime.settings import best_lan_address


class Machine:
    def __init__(self, system):
        self.system, self.steady = system, 0

    def clock(self, not_before=0):
        return RealClock(not_before, lambda: self.system, lambda: self.steady)

    def run(self, milliseconds):
        self.system += milliseconds
        self.steady += milliseconds


def test_time_keeps_its_pace_when_the_system_clock_is_set_back():
    machine = Machine(5_000_000)
    clock = machine.clock()
    assert clock.now() == 5_000_000
    machine.system -= 3_600_000
    machine.run(250)
    assert clock.now() == 5_000_250


def test_time_follows_the_system_clock_forward_as_after_sleep():
    machine = Machine(5_000_000)
    clock = machine.clock()
    clock.now()
    machine.system += 3_600_000
    assert clock.now() == 8_600_000


def test_a_restart_with_the_system_clock_set_back_goes_on_from_the_last_write():
    assert Machine(1_000).clock(not_before=5_000).now() == 5_000


def test_the_shared_address_is_the_home_networks_and_not_a_virtual_adapters():
    assert best_lan_address(["127.0.0.1", "172.17.0.1", "192.168.56.1", "192.168.1.20"]) == "192.168.1.20"
    assert best_lan_address(["127.0.0.1", "169.254.3.3"]) is None
