"""Run a real small model end to end on loopback, through an outage: `make model`.

It needs llama.cpp's `llama-server` on the PATH, and downloads the model (270 MB) once. It exits 1
if the runs lack anything that a model's run should have. Wrong answers are to be expected.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import httpx
import numpy
import safetensors
from huggingface_hub import snapshot_download

from ledger import Ledger

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVIEWS = {
    "A warm, funny film that I would gladly see again.": "positive",
    "Two dull hours with nothing to say.": "negative",
    "The cast is wonderful and the ending is perfect.": "positive",
    "I left before the end, and I regret nothing.": "negative",
    "An awful script, badly acted.": "negative",
    "It is slow at first, and then it is a joy.": "positive",
}
REVIEW_PROMPT = "Review: {question}\nIs this review positive or negative? Reply with one word."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=20, help="How many word problems to ask.")
    parser.add_argument("--threads", type=int, default=1, help="The server's CPU threads.")
    arguments = parser.parse_args()
    if not shutil.which("llama-server"):
        sys.exit("llama-server is not on the PATH; conda-forge has it in the package llama.cpp")
    source = snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "*.safetensors"])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        convert(Path(source), Path("model.gguf"))
        try_out(arguments.cases, arguments.threads)


def try_out(cases: int, threads: int) -> None:
    sums = ["dev", "--limit", str(cases), "--max-tokens", "160"]
    with Ledger.open("ledger.db") as ledger:
        with serving(threads) as (server, url):
            run = start_run(url, *sums, "--retries", "1")
            while run.poll() is None and not any(
                each.correct + each.wrong + each.refused for each in ledger.runs()
            ):
                time.sleep(0.2)
            server.kill()
            check(run.wait() == 2 and not ledger.run("latest").complete, "an outage stops the run")

        Path("prompt.txt").write_text(REVIEW_PROMPT)
        rows = [{"question": text, "gold": label} for text, label in REVIEWS.items()]
        Path("reviews.json").write_text(json.dumps(rows))
        reviews = ["reviews.json", "--prompt", "prompt.txt", "--samples", "5", "--max-tokens", "30"]
        with serving(threads) as (server, url):
            for options, signal in (([*sums, "--resume"], "mean_logprob"), (reviews, "agreement")):
                check(start_run(url, *options).wait() in (0, 1), "the run is finished")
                attempts = [each.attempt for each in ledger.outcomes(run="latest")]
                answers = [each for each in attempts if each.answer is not None]
                check(all(each.output for each in attempts), "every case has the model's reply")
                check(all(each.cost["tokens"] for each in attempts), "every case has its cost")
                is_scored = all(0 <= a.confidence <= 1 and signal in a.signals for a in answers)
                check(bool(answers) and is_scored, f"every answer has a confidence and {signal}")


def start_run(url: str, *options: str) -> subprocess.Popen[bytes]:
    arguments = ["run", *options, "--model", MODEL, "--base-url", url, "--db", "ledger.db"]
    print("\n$ cue-ledger", *arguments, flush=True)
    environment = os.environ | {"CUE_LEDGER_API_KEY": "unused"}  # so that no real key is sent
    return subprocess.Popen([sys.executable, "-m", "ledger_runners", *arguments], env=environment)


def check(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


@contextmanager
def serving(threads: int) -> Iterator[tuple[subprocess.Popen[bytes], str]]:
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
    command = (
        f"llama-server -m model.gguf --host 127.0.0.1 --port {port} -t {threads} -c 4096 -np 5"
    )
    address = f"http://127.0.0.1:{port}"
    with open("server.log", "w") as log:
        server = subprocess.Popen(command.split(), stdout=log, stderr=log)
    try:
        while not is_ready(address):
            if server.poll() is not None:
                sys.exit(f"llama-server stopped:\n{Path('server.log').read_text()[-2000:]}")
            time.sleep(0.2)
        yield server, f"{address}/v1"
    finally:
        server.kill()
        server.wait()


def is_ready(address: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{address}/health", trust_env=False).is_success
    return False


def convert(source: Path, target: Path) -> None:
    """Writes the model as GGUF. llama.cpp's own converter is in no package, and needs PyTorch."""
    config = json.loads((source / "config.json").read_text())
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_vocabulary(writer, source)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in safetensors.deserialize((source / "model.safetensors").read_bytes()):
        raw = numpy.frombuffer(tensor["data"], numpy.uint8)
        weights = gguf.dequantize(raw, gguf.GGMLQuantizationType.BF16).reshape(tensor["shape"])
        if count := heads.get(name.split(".")[-2]):  # llama.cpp interleaves each head's halves
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        stored = weights.astype(numpy.float16) if weights.ndim == 2 else weights
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_vocabulary(writer: gguf.GGUFWriter, source: Path) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {each["content"] for each in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens]
    )
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)


if __name__ == "__main__":
    main()
