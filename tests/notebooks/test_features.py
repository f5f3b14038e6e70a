"""The manual's recipes for `lazy` and `csv`, which share one more build of polars."""

from tests.notebooks.driver import Kernel
from tests.notebooks.test_docs import PAGES, blocks, sections


def test_they_run_and_are_compiled_once_for_all_kernels(lasting_cache, tmp_path):
    section = [text for text in sections(PAGES) if 'features = ["lazy", "csv"]' in text]
    load, lazy, csv = blocks("rust", section)
    specs = lasting_cache / "parlor/jupyter/kernels"
    with Kernel(specs=specs) as first:
        first.run(load)
        with Kernel(specs=specs) as second:
            second.run(load)
            second.run(f'std::env::set_current_dir(r"{tmp_path}")?;')
            assert "Spock vaporizes rock" in second.run(lazy).text
            assert "1.252" in second.run(csv).text
            assert second.compiled() == []
