# How each platform supports a library. Model-compiled in December 2026 from the sources named.
- id: torch
  packages: [torch, pytorch, pytorch-gpu]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm wheels, source: ROCm docs}
  gaudi: {status: port, route: 'hpu device, hpu_backend compiler', source: Gaudi docs}
  tpu: {status: port, route: PyTorch/XLA, source: Model-compiled, unconfirmed: true}
  neuron: {status: port, route: torch-neuronx, source: Model-compiled, unconfirmed: true}
- id: jax
  packages: [jax, jaxlib]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm plugin, source: ROCm docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
  tpu: {status: works, route: libtpu, source: Model-compiled, unconfirmed: true}
  neuron: {status: partial, route: jax-neuronx, source: Model-compiled, unconfirmed: true}
- id: tensorflow
  packages: [tensorflow, tensorflow-gpu, tensorflow-rocm]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm build, source: ROCm docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: transformers
  packages: [transformers]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, source: ROCm docs}
  gaudi: {status: works, route: detects hpu; optimum-habana, source: Transformers docs}
  tpu: {status: port, route: PyTorch/XLA, source: Model-compiled, unconfirmed: true}
  neuron: {status: port, route: optimum-neuron, source: Model-compiled, unconfirmed: true}
- id: peft-trl
  packages: [peft, trl]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, source: ROCm docs}
  gaudi: {status: port, route: optimum-habana, source: optimum-habana}
- id: diffusers
  packages: [diffusers]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  gaudi: {status: port, route: optimum-habana, source: optimum-habana}
- id: vllm
  packages: [vllm]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm build, source: ROCm docs}
  gaudi: {status: port, route: vllm-gaudi plugin, source: vllm-gaudi}
  tpu: {status: port, route: TPU back end, source: Model-compiled, unconfirmed: true}
  neuron: {status: port, route: Neuron plugin, source: Model-compiled, unconfirmed: true}
- id: sglang
  packages: [sglang]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm build, source: InferenceX}
  gaudi: {status: partial, source: Model-compiled, unconfirmed: true}
- id: text-generation-inference
  packages: [text-generation-inference, text-generation-server]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm image, source: project README}
  gaudi: {status: port, route: tgi-gaudi, source: project README}
- id: tensorrt-llm
  packages: [tensorrt-llm, tensorrt-llm-*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: vLLM or SGLang, source: Model-compiled, unconfirmed: true}
  gaudi: {status: replace, route: vllm-gaudi, source: Model-compiled, unconfirmed: true}
  tpu: {status: replace, route: vLLM, source: Model-compiled, unconfirmed: true}
  neuron: {status: replace, route: vLLM, source: Model-compiled, unconfirmed: true}
- id: tensorrt
  packages: [tensorrt, tensorrt-*, torch-tensorrt, nvidia-tensorrt]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: MIGraphX, source: ROCm docs}
  gaudi: {status: replace, route: torch.compile, source: Model-compiled, unconfirmed: true}
- id: onnxruntime-gpu
  packages: [onnxruntime-gpu]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: ROCm or MIGraphX provider, source: ROCm docs}
  gaudi: {status: no_route, route: no ONNX path, source: Gaudi docs}
- id: llama-cpp
  packages: [llama-cpp, llama-cpp-python]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: HIP build, source: ROCm docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: flash-attn-2
  packages: [flash-attn]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: CK or Triton backend, source: project README}
  gaudi: {status: replace, route: FusedSDPA, source: Model-compiled, unconfirmed: true}
- id: flash-attn-3
  packages: [flash-attn-3, flash-attn-4]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: aimed at Hopper/Blackwell; use version 2, source: project README}
  gaudi: {status: replace, route: FusedSDPA, source: Model-compiled, unconfirmed: true}
- id: flash-attn-from-3
  packages: [flash-attn]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: aimed at Hopper/Blackwell; use version 2, source: project README}
  gaudi: {status: replace, route: FusedSDPA, source: Model-compiled, unconfirmed: true}
  from_version: 3
- id: flashinfer
  packages: [flashinfer, flashinfer-*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: ROCm fork, source: ROCm docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: xformers
  packages: [xformers]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: partial, route: experimental wheels, source: project README}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: triton
  packages: [triton, pytorch-triton, pytorch-triton-rocm, torchtriton]
  installed_by: [torch, pytorch, jax, tensorflow]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: AMD backend; retune, source: project README}
  gaudi: {status: no_route, route: rewrite the kernels, source: Model-compiled, unconfirmed: true}
- id: liger-kernel
  packages: [liger-kernel]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, source: project README}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: bitsandbytes
  packages: [bitsandbytes]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: CDNA supported; vLLM still lists it as unsupported, source: project README}
  gaudi: {status: partial, route: 'int8 yes, 4-bit partly, 8-bit optimisers no', source: project README}
- id: awq-gptq
  packages: [autoawq, autoawq-kernels, auto-gptq]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: partial, route: GPTQ guide exists; the vLLM table says no to both, source: ROCm and vLLM docs}
  gaudi: {status: works, route: inference only, source: vllm-gaudi}
- id: marlin
  packages: [marlin]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: no_route, source: vLLM docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: deepspeed
  packages: [deepspeed]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, source: project README}
  gaudi: {status: port, route: HabanaAI fork, source: optimum-habana}
- id: megatron-lm
  packages: [megatron-lm, megatron-core]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: ROCm fork, source: ROCm docs}
  gaudi: {status: port, route: HabanaAI fork, source: Model-compiled, unconfirmed: true}
- id: transformer-engine
  packages: [transformer-engine, transformer-engine-*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: ROCm/TransformerEngine, source: project README}
  gaudi: {status: port, route: Gaudi Transformer Engine, source: Gaudi docs}
- id: apex
  packages: [apex, nvidia-apex]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: ROCm/apex, source: project README}
  gaudi: {status: partial, route: migration toolkit maps some calls, source: Gaudi docs}
- id: megablocks
  packages: [megablocks]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: ROCm fork, source: ROCm docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: mamba-ssm
  packages: [mamba-ssm]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, source: project README}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: deep-ep
  packages: [deep-ep, nvshmem]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: 'MORI-EP, MORI-SHMEM', source: ROCm/mori}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: nccl
  packages: [nccl, libnccl*, nvidia-nccl*]
  installed_by: [torch, pytorch, jax, tensorflow]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: RCCL, source: ROCm docs}
  gaudi: {status: replace, route: HCCL, source: Gaudi docs}
- id: cudnn
  packages: [cudnn, libcudnn*, nvidia-cudnn*]
  installed_by: [torch, pytorch, jax, tensorflow]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: MIOpen, source: HIPIFY tables}
  gaudi: {status: replace, route: graph compiler, source: Model-compiled, unconfirmed: true}
- id: cuda-maths
  packages: [cublas, libcublas*, nvidia-cublas*, cufft, libcufft*, nvidia-cufft*, cusparse, libcusparse*, nvidia-cusparse*,
    cusolver, libcusolver*, nvidia-cusolver*, curand, libcurand*, nvidia-curand*]
  installed_by: [torch, pytorch, jax, tensorflow]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: hip* libraries, source: HIPIFY tables}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: cutlass
  packages: [cutlass, nvidia-cutlass*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: Composable Kernel, source: ROCm docs}
  gaudi: {status: replace, route: TPC kernels, source: Model-compiled, unconfirmed: true}
- id: cupy
  packages: [cupy, cupy-*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: partial, route: experimental wheels, source: project README}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: rapids
  packages: [cudf, cudf-*, cugraph, cugraph-*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: partial, route: 'hipDF, hipGRAPH', source: ROCm-DS docs}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: faiss-gpu
  packages: [faiss-gpu, faiss-gpu-*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: ROCm build option, source: project README}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: nvidia-dali
  packages: [nvidia-dali*]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: rocAL, source: ROCm docs}
  gaudi: {status: replace, route: Media Loader, source: Gaudi docs}
- id: nvml
  packages: [pynvml, nvidia-ml-py, nvidia-ml-py3, dcgm]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: AMD SMI, source: ROCm docs}
  gaudi: {status: partial, route: toolkit maps pynvml; hl-smi, source: Gaudi docs}
- id: pycuda
  packages: [pycuda, numba-cuda]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: replace, route: HIP Python, source: Model-compiled, unconfirmed: true}
  gaudi: {status: no_route, source: Model-compiled, unconfirmed: true}
- id: rccl
  packages: [rccl]
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: port, route: NCCL, source: Model-compiled, unconfirmed: true}
- id: miopen
  packages: [miopen, miopen-hip]
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: replace, route: cuDNN, source: Model-compiled, unconfirmed: true}
- id: migraphx
  packages: [migraphx, torch-migraphx]
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: replace, route: TensorRT, source: Model-compiled, unconfirmed: true}
- id: aiter
  packages: [amd-aiter]
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: replace, route: FlashInfer or FlashAttention, source: Model-compiled, unconfirmed: true}
- id: amd-smi
  packages: [amdsmi, pyrsmi, rocm-smi]
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: replace, route: NVML, source: Model-compiled, unconfirmed: true}
- id: hip
  packages: [hip-python, hipblas, hipblaslt, rocblas]
  rocm: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: port, route: CUDA's own libraries, source: Model-compiled, unconfirmed: true}
- id: gaudi-bridge
  packages: [habana*, optimum-habana, vllm-gaudi]
  gaudi: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: port, route: The upstream package, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: The upstream package, source: Model-compiled, unconfirmed: true}
- id: xla
  packages: [torch-xla, libtpu, libtpu-nightly]
  tpu: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: port, route: The framework's own back end, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: The framework's own back end, source: Model-compiled, unconfirmed: true}
- id: neuron
  packages: [torch-neuronx, neuronx-*, libneuronxla, optimum-neuron, transformers-neuronx]
  neuron: {status: works, source: Model-compiled, unconfirmed: true}
  cuda: {status: port, route: The upstream package, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: The upstream package, source: Model-compiled, unconfirmed: true}
- id: torch-companions
  packages: [torchvision, torchaudio, accelerate, lightning, pytorch-lightning, torchmetrics, timm, sentence-transformers]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: works, route: They follow PyTorch, source: Model-compiled, unconfirmed: true}
- id: cuda-runtime
  packages: [nvidia-cuda-*, nvidia-nvjitlink*, nvidia-nvtx*, nvidia-cufile*, nvidia-nvshmem*, cudatoolkit, cuda-toolkit,
    cuda-version, cuda-cudart, pytorch-cuda, jax-cuda*]
  installed_by: [torch, pytorch, jax, tensorflow]
  cuda: {status: works, source: Model-compiled, unconfirmed: true}
  rocm: {status: port, route: The ROCm runtime, source: Model-compiled, unconfirmed: true}
- id: general-purpose
  packages: [aiohappyeyeballs, aiohttp, aiosignal, annotated-types, anyio, attrs, black, boto3, botocore, celery,
    certifi, charset-normalizer, click, cloudpickle, cmake, datasets, dill, django, einops, faiss-cpu, fastapi,
    filelock, flask, frozenlist, fsspec, grpcio, gunicorn, h11, hf-xet, httpcore, httpx, huggingface-hub, hydra-core,
    idna, ipykernel, ipython, jinja2, jmespath, joblib, jsonschema, jupyter, jupyterlab, markupsafe, matplotlib,
    mlflow, mpmath, msgpack, msgspec, multidict, multiprocess, mypy, networkx, ninja, numpy, omegaconf, openai,
    opencv-python, opencv-python-headless, opentelemetry-*, orjson, packaging, pandas, pillow, pip, polars, prometheus-client,
    propcache, protobuf, psutil, psycopg, psycopg2, psycopg2-binary, pyarrow, pydantic, pydantic-core, pygments,
    pytest, pytest-*, python, python-dateutil, python-dotenv, pytz, pyyaml, pyzmq, redis, regex, requests, rich,
    ruff, s3fs, s3transfer, safetensors, scikit-learn, scipy, seaborn, sentencepiece, setuptools, six, sniffio,
    sqlalchemy, starlette, sympy, tensorboard, threadpoolctl, tiktoken, tokenizers, toml, tomli, tqdm, typer, typing-extensions,
    typing-inspection, tzdata, urllib3, uvicorn, uvloop, wandb, wheel, xxhash, yarl]
  no_accelerator: true
