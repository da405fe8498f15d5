description: ST Nucleo-G031K8
base: stm32g031k8
