"""Running a notebook without JupyterLab, for the build and the export."""

import asyncio
from tempfile import TemporaryDirectory

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode


def run(notebook: NotebookNode) -> None:
    """Fill in its outputs. Any files that its cells write are thrown away."""
    # With no folders to search, the kernel is this very Python, which has the course installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if zmq.has("curve"):
        kernel.transport_encryption = "auto"
    client = NotebookClient(
        notebook, kernel, store_widget_state=False, coalesce_streams=True, record_timing=False
    )
    runner = asyncio.Runner(
        loop_factory=asyncio.SelectorEventLoop
    )  # zmq warns on Windows' own loop
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, runner:
        runner.run(client.async_execute(cwd=folder, cleanup_kc=True))
