"""Finding a libtorch."""

from torch_parity.frontends.libtorch import find_libtorch


def test_a_virtual_environment_stands_for_its_torch(tmp_path):
    installed = find_libtorch()
    packages = tmp_path / "lib/python3.11/site-packages"
    packages.mkdir(parents=True)
    (packages / "torch").symlink_to(installed.include.parent)
    assert find_libtorch(tmp_path).include.resolve() == installed.include.resolve()
