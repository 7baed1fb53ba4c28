"""Outside trainers on our envs. Run each as a module, from the folder above."""
